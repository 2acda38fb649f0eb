#include "editor/plugins/property.hpp"

#include <QJsonObject>
#include <QJsonValue>
#include <QWidget>

#include "editor/basics/text.hpp"
#include "editor/details/form.hpp"
#include "json/write.hpp"

namespace magnetar::editor {
namespace {

using authoring::parse_json;

QJsonValue to_qt(const Json& value) { return QJsonValue::fromJson(json::write_line(value)); }

// What has not changed keeps its place, its spelling and its comments, or stays unwritten.
void carry_change(const QJsonValue& before, const QJsonValue& after, Json& into) {
  if (!before.isObject() || !after.isObject() || into.kind != json::Kind::object) {
    const QByteArray text = after.toJson(QJsonValue::JsonFormat::Compact);
    Json changed = parse_json(text.toStdString()).value_or(Json());
    changed.key = into.key;
    changed.comments = into.comments;
    into = std::move(changed);
    return;
  }
  for (const QString& key : before.toObject().keys()) {
    if (after[key].isUndefined()) authoring::erase(into, key.toStdString());
  }
  for (const QString& key : after.toObject().keys()) {
    if (before[key] == after[key]) continue;
    if (into.find(key.toStdString()) == nullptr) into.add(key.toStdString(), {});
    carry_change(before[key], after[key], *into.find(key.toStdString()));
  }
}

class Property final : public QObject, public EditorProperty {
 public:
  Property(const Form& form, const std::string& type, ValueSlot slot) : slot_(std::move(slot)) {
    const authoring::Vocabulary& words = form.vocabulary();
    const authoring::TypeEntry* entry = words.value_type(type);
    if (entry == nullptr) entry = words.component(type);
    if (entry == nullptr || entry->kind == authoring::TypeEntry::Kind::enumeration) return;
    for (const authoring::PinEntry& field : entry->fields) {
      const Json initial =
          parse_json(field.initial).value_or(words.default_of(words.meaning_of(field.type)));
      defaults_[qt(field.name)] = to_qt(initial);
    }
  }

  [[nodiscard]] QJsonValue value() const override { return in_full(slot_.get()); }

  [[nodiscard]] bool is_mixed() const override {
    const auto differs = [this, first = value()](const Json& one) { return in_full(one) != first; };
    return slot_.get_each && std::ranges::any_of(slot_.get_each(), differs);
  }

  void set(const QJsonValue& after) override {
    const QJsonValue before = value();
    if (after == before && !is_mixed()) return;
    if (slot_.change_each)
      return slot_.change_each([&](Json& one) { carry_change(before, after, one); });
    Json changed = slot_.get();
    carry_change(before, after, changed);
    slot_.set(std::move(changed));
  }

 private:
  // With the fields that are not written.
  [[nodiscard]] QJsonValue in_full(const Json& written) const {
    if (written.kind != json::Kind::object) return to_qt(written);
    QJsonObject all = defaults_;
    for (const Json& member : written.items) all[qt(member.key)] = to_qt(member);
    return all;
  }

  ValueSlot slot_;
  QJsonObject defaults_;
};

}  // namespace

QWidget* make_plugin_property(const Form& form, const std::string& type, const ValueSlot& slot,
                              const std::function<QWidget*(EditorProperty&)>& make) {
  auto property = std::make_unique<Property>(form, type, slot);
  QWidget* widget = make(*property);
  if (widget == nullptr) return nullptr;
  // By its name it gets the focus back after a change.
  if (widget->objectName().isEmpty()) widget->setObjectName(slot.name);
  property.release()->setParent(widget);
  return widget;
}

}  // namespace magnetar::editor
