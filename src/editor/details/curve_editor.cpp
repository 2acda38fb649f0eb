#include "editor/details/curve_editor.hpp"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "authoring/language/literals.hpp"
#include "editor/basics/text.hpp"
#include "editor/details/curve_plot.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

// Each edit makes the form anew, and the selection has to outlive that.
int& selected_key(const Form& form, const ValueSlot& slot) {
  static std::map<QString, int> keys;
  return keys.try_emplace(qt(form.file) + '/' + slot.name, -1).first->second;
}

void set_of_key(const ValueSlot& slot, int index, const std::string& field, Json value) {
  Json curve = slot.get();
  Json* keys = curve.find("keys");
  if (keys == nullptr || index < 0 || index >= std::ssize(keys->items)) return;
  put(keys->items[index], field, std::move(value));
  slot.set(std::move(curve));
}

QWidget* key_rows(Form& form, const ValueSlot& slot, int index) {
  const Json curve = slot.get();
  const Json* keys = curve.find("keys");
  if (keys == nullptr || index < 0 || index >= std::ssize(keys->items)) {
    QLabel* hint =
        plain_label("Double-click to add a key. Drag to move one, and press Delete to remove it.");
    hint->setProperty("role", "faint");
    hint->setWordWrap(true);
    return hint;
  }
  const Json& key = keys->items[index];
  auto* rows = new QFormLayout(new QWidget);
  rows->setContentsMargins({});
  rows->setVerticalSpacing(3);
  const auto number = [&](const char* field) {
    const Json* value = key.find(field);
    return make_text_field(slot.name + '/' + field, value != nullptr ? value->text : "0",
                           [&form, slot, index, field](const std::string& text) {
                             const Outcome<Json> read = read_literal(text, TypeName("float"));
                             read ? set_of_key(slot, index, field, *read)
                                  : form.desk.workspace.refused(read.error());
                           });
  };
  const std::string way(key.find("interpolation") != nullptr ? text_at(key, "interpolation")
                                                             : "Linear");
  rows->addRow("Time, value", side_by_side({number("time"), number("value")}));
  rows->addRow("To next key",
               make_chooser(
                   slot.name + "/interpolation", way,
                   [&form] { return form.vocabulary().choices_for(TypeName("Interpolation")); },
                   [slot, index](const std::string& chosen) {
                     set_of_key(slot, index, "interpolation", Json::string(chosen));
                   }));
  rows->addRow("Slope in, out", side_by_side({number("in_tangent"), number("out_tangent")}));
  return rows->parentWidget();
}

}  // namespace

QWidget* make_curve_editor(Form& form, const ValueSlot& slot) {
  auto* column = new QVBoxLayout(new QWidget);
  column->setContentsMargins({});
  int& selected = selected_key(form, slot);
  auto* plot = new CurvePlot(slot.get(), selected, slot.set);
  plot->setObjectName(slot.name);
  column->addWidget(plot);
  column->addWidget(key_rows(form, slot, selected));
  plot->selected.listen(plot, [&form, &selected, slot, column](int index) {
    selected = index;
    QWidget* old = column->itemAt(1)->widget();
    delete column->replaceWidget(old, key_rows(form, slot, index));
    old->deleteLater();
  });
  return column->parentWidget();
}

}  // namespace magnetar::editor
