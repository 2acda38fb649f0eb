#include "editor/details/value_editor.hpp"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <set>

#include "authoring/language/literals.hpp"
#include "authoring/language/wording.hpp"
#include "editor/basics/text.hpp"
#include "editor/details/curve_editor.hpp"
#include "editor/look/icons.hpp"
#include "editor/widgets/color_choice.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/picker.hpp"
#include "json/write.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

// A longer list is edited as text, since a widget for each element would take seconds to make.
constexpr std::size_t most_rows = 100;

void set_read(const Form& form, const ValueSlot& slot, const Outcome<Json>& read) {
  read ? slot.set(*read) : form.desk.workspace.refused(read.error());
}

QWidget* text_editor(Form& form, const TypeName& type, const ValueSlot& slot) {
  const bool is_loose = !type.is_number() && type.head != "string";
  const Json value = slot.get();
  QLineEdit* field = make_text_field(
      slot.name, is_loose ? loose_text(value) : literal_text(value),
      [&form, type, slot](const std::string& text) {
        set_read(form, slot, text.empty() && type.is_entity() ? Json() : read_literal(text, type));
      });
  if (type.is_entity()) field->setPlaceholderText("none");
  return field;
}

QWidget* vector_editor(Form& form, const TypeName& type, const ValueSlot& slot) {
  std::vector<QWidget*> parts;
  for (const char letter : shown_lanes(type)) {
    const std::size_t lane = parts.size();
    parts.push_back(make_text_field(slot.name + '/' + letter, lane_text(slot.get(), type, lane),
                                    [&form, type, slot, lane](const std::string& text) {
                                      set_read(form, slot, with_lane(slot.get(), type, lane, text));
                                    }));
    constexpr const char* angles[] = {"Pitch, in degrees", "Yaw, in degrees", "Roll, in degrees"};
    parts.back()->setToolTip(type.head == "quat" ? angles[lane] : QString(QChar(letter).toUpper()));
  }
  if (type.head == "color") {
    QColor shown = shown_color(slot.get());
    shown.setAlpha(255);
    parts.push_back(make_button(dot_icon(shown), "Choose a colour",
                                [&form, slot] { choose_color(&form, slot.get(), slot.set); }));
    static_cast<QToolButton*>(parts.back())->setIconSize({20, 20});
  }
  return side_by_side(parts);
}

QGridLayout* make_grid() {
  auto* grid = new QGridLayout(new QWidget);
  grid->setContentsMargins({});
  grid->setSpacing(3);
  grid->setColumnStretch(1, 1);
  return grid;
}

void add_row(QGridLayout* grid, const QString& caption, QWidget* editor) {
  QLabel* label = plain_label(caption);
  label->setProperty("role", "faint");
  label->setMinimumHeight(24);
  const int row = grid->rowCount();
  grid->addWidget(label, row, 0, Qt::AlignTop);
  grid->addWidget(editor, row, 1);
}

ValueSlot element_of(const ValueSlot& list, std::size_t index) {
  const auto get = [=] {
    const Json all = list.get();
    return index < all.items.size() ? all.items[index] : Json();
  };
  const auto set = [=](Json value) {
    Json all = list.get();
    if (index >= all.items.size()) return;
    value.comments = all.items[index].comments;
    all.items[index] = std::move(value);
    list.set(std::move(all));
  };
  return {list.name + '/' + QString::number(index), get, set};
}

// A struct's own fields are written over the default that it is given.
QWidget* struct_editor(Form& form, const TypeEntry& type, const ValueSlot& slot) {
  QGridLayout* grid = make_grid();
  for (const PinEntry& field : type.fields) {
    const auto get = [=] {
      const Json whole = slot.get();
      const Json* own = whole.find(key_of(field, whole));
      return own != nullptr ? *own : parse_json(field.initial).value_or(Json());
    };
    const auto set = [=](Json value) {
      Json whole = slot.get();
      put(whole, key_of(field, whole), std::move(value));
      slot.set(std::move(whole));
    };
    QWidget* editor =
        make_value_editor(form, TypeName(field.type), {slot.name + '/' + qt(field.name), get, set});
    editor->setToolTip(as_tooltip(field.doc));
    add_row(grid, as_short_line(as_words(field.name), 18), editor);
  }
  return grid->parentWidget();
}

std::size_t repeated_keys(const Json& all, bool is_map) {
  std::set<std::string> keys;
  for (const Json& element : all.items) {
    const Json& key = is_map && !element.items.empty() ? element.items[0] : element;
    keys.insert(json::write_line(key));
  }
  return all.items.size() - keys.size();
}

// One of two alike would be lost when the game reads them.
ValueSlot with_unique_keys(Form& form, const TypeName& type, ValueSlot slot) {
  if (type.head == "array") return slot;
  slot.set = [&form, is_map = type.head == "map", get = slot.get, set = slot.set](Json all) {
    if (repeated_keys(all, is_map) <= repeated_keys(get(), is_map)) return set(std::move(all));
    form.desk.workspace.refused(
        {is_map ? "the map has that key already" : "the set has that element already",
         "change that one first"});
  };
  return slot;
}

QWidget* list_editor(Form& form, const TypeName& type, const ValueSlot& slot) {
  const std::size_t count = slot.get().items.size();
  if (count > most_rows) return text_editor(form, type, slot);
  const bool is_map = type.head == "map";
  QGridLayout* grid = make_grid();
  for (std::size_t i = 0; i < count; ++i) {
    const ValueSlot element = element_of(slot, i);
    std::vector<QWidget*> parts;
    parts.reserve(3);
    for (const TypeName& part : type.arguments)
      parts.push_back(
          make_value_editor(form, part, is_map ? element_of(element, parts.size()) : element));
    parts.push_back(make_button(icon(Icon::close), "Remove this element", [slot, i] {
      Json all = slot.get();
      if (i < all.items.size()) all.items.erase(all.items.begin() + static_cast<std::ptrdiff_t>(i));
      slot.set(std::move(all));
    }));
    add_row(grid, QString::number(i), side_by_side(parts));
  }
  QToolButton* add = make_button(icon(Icon::plus), "Add an element", [&form, type, slot, is_map] {
    Json all = slot.get();
    all.kind = json::Kind::array;
    const Json first = form.vocabulary().default_of(type.arguments[0]);
    all.push(is_map ? list_of({first, form.vocabulary().default_of(type.arguments[1])}) : first);
    slot.set(std::move(all));
  });
  add->setObjectName(slot.name + "/add");
  grid->addWidget(add, grid->rowCount(), 0, 1, 2, Qt::AlignLeft);
  return grid->parentWidget();
}

}  // namespace

std::string key_of(const PinEntry& field, const Json& whole) {
  const auto former =
      std::ranges::find_if(field.was, [&](const auto& name) { return whole.find(name); });
  return whole.find(field.name) != nullptr || former == field.was.end() ? field.name : *former;
}

QWidget* make_value_editor(Form& form, const TypeName& type, const ValueSlot& slot) {
  if (const auto own = form.desk.property_editors.find(type.text());
      own != form.desk.property_editors.end()) {
    if (QWidget* editor = own->second(form, slot)) return editor;
  }
  if (type.head == "bool") {
    auto* box = new QCheckBox;
    box->setObjectName(slot.name);
    box->setChecked(slot.get().is_true());
    box->setMinimumHeight(24);
    QObject::connect(box, &QCheckBox::clicked, box,
                     [slot](bool is_on) { slot.set(Json::boolean(is_on)); });
    return box;
  }
  if (!type.lanes().empty()) return vector_editor(form, type, slot);
  if (type.is_container() && !type.is_generic())
    return list_editor(form, type, with_unique_keys(form, type, slot));
  const TypeEntry* entry = form.vocabulary().value_type(type.text());
  if (entry == nullptr) return text_editor(form, type, slot);
  if (entry->name == "Curve" && entry->file.empty()) return make_curve_editor(form, slot);
  if (entry->kind == TypeEntry::Kind::structure) return struct_editor(form, *entry, slot);
  return make_chooser(
      slot.name, form.vocabulary().by_present_name(slot.get(), type).text,
      [&form, type] { return form.vocabulary().choices_for(type); },
      [slot](const std::string& chosen) {
        slot.set(chosen.empty() ? Json() : Json::string(chosen));
      });
}

QWidget* with_reset(QWidget* editor, bool is_written, std::function<void()> reset) {
  QToolButton* button = make_button(icon(Icon::undo), "Reset to the default", std::move(reset));
  QSizePolicy policy = button->sizePolicy();
  policy.setRetainSizeWhenHidden(true);
  button->setSizePolicy(policy);
  button->setFocusPolicy(Qt::NoFocus);
  QWidget* both = side_by_side({editor, button});
  if (!is_written) button->hide();
  return both;
}

QWidget* make_type_editor(Form& form, const QString& name, const std::string& spelling,
                          bool allows_any, const std::function<void(const std::string&)>& take) {
  const TypeName type(spelling);
  const auto names = [&form, allows_any] {
    std::vector<std::string> all = form.vocabulary().type_names();
    if (allows_any) all.insert(all.begin(), "any");
    return all;
  };
  QPushButton* chooser =
      make_chooser(name, spelling, names, [type, take](const std::string& chosen) {
        TypeName whole = type;
        TypeName* held = &whole;
        while (held->is_container()) held = &held->arguments.back();
        *held = TypeName(chosen);
        take(whole.text());
      });
  chooser->setIcon(
      dot_icon(theme().color_of(form.vocabulary().meaning_of(spelling), form.vocabulary())));
  chooser->setToolTip(as_tooltip(spelling));
  QToolButton* shape =
      make_button(icon(Icon::table, type.is_container() ? &Theme::accent : &Theme::faint),
                  "One value, or a container", [] {});
  shape->setObjectName(name + "/container");
  QObject::connect(shape, &QToolButton::clicked, shape, [=] {
    const std::string held = (type.is_container() ? type.arguments.back() : type).text();
    QMenu* menu = passing_menu(shape);
    menu->addAction("Single Value", [=] { take(held); });
    menu->addAction("Array", [=] { take("array<" + held + ">"); });
    menu->addAction("Set", [=] { take("set<" + held + ">"); });
    menu->addAction("Map, with Keys of…", [=] {
      Picker::open(shape, below(shape), names(),
                   [=](const std::string& key) { take("map<" + key + "," + held + ">"); });
    });
    if (type.is_container())
      menu->addAction("Array of These", [=] { take("array<" + spelling + ">"); });
    menu->popup(below(shape));
  });
  QWidget* both = side_by_side({chooser, shape});
  both->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  both->setMinimumWidth(90);
  return both;
}

}  // namespace magnetar::editor
