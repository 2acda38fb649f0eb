#include "editor/details/value_editor.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <set>

#include "authoring/language/wording.hpp"
#include "editor/basics/text.hpp"
#include "editor/details/curve_editor.hpp"
#include "editor/details/plain_editors.hpp"
#include "editor/look/icons.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/picker.hpp"
#include "json/write.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

// A longer list is edited as text, since a widget for each element would take seconds to make.
constexpr std::size_t most_rows = 100;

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
  return part_of(
      list, QString::number(index),
      [index](const Json& all) { return index < all.items.size() ? all.items[index] : Json(); },
      [index](Json& all, Json value) {
        if (index >= all.items.size()) return;
        value.comments = all.items[index].comments;
        all.items[index] = std::move(value);
      },
      list.hints);
}

// A struct's own fields are written over the default that it is given.
QWidget* struct_editor(Form& form, const TypeEntry& type, const ValueSlot& slot) {
  QGridLayout* grid = make_grid();
  for (const PinEntry& field : type.fields) {
    const auto get = [&field](const Json& whole) {
      const Json* own = whole.find(key_of(field, whole));
      return own != nullptr ? *own : parse_json(field.initial).value_or(Json());
    };
    const auto set = [&field](Json& whole, Json value) {
      put(whole, key_of(field, whole), std::move(value));
    };
    QWidget* editor = make_value_editor(form, TypeName(field.type),
                                        part_of(slot, qt(field.name), get, set, field.hints));
    editor->setToolTip(as_tooltip(field.doc));
    add_row(grid, as_short_line(as_words(field.name), 18), editor);
  }
  return grid->parentWidget();
}

// In the place of an editor that can show only one value.
QWidget* several_values(const ValueSlot& slot) {
  auto* button = new QPushButton("They differ: make them alike");
  button->setObjectName(slot.name);
  button->setToolTip("Gives them all the value of the one that was selected last");
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QObject::connect(button, &QPushButton::clicked, button, [slot] { slot.set(slot.get()); });
  return button;
}

// For an editor that is made anew whenever what `aspect` gives has changed.
void follow(Form& form, const ValueSlot& slot,
            const std::function<std::string(const Json&)>& aspect) {
  form.follow([slot, aspect, first = common_text(slot, aspect)] {
    return common_text(slot, aspect) == first;
  });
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
  slot.change_each = nullptr;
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
  if (count > most_rows || slot.get().kind == json::Kind::string)
    return make_text_editor(form, type, slot);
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

QWidget* make_own_editor(Form& form, const std::string& type, const ValueSlot& slot) {
  const auto own = form.desk.property_editors.find(type);
  if (own == form.desk.property_editors.end()) return nullptr;
  QWidget* editor = own->second(form, slot);
  const auto state = [slot] {
    return std::pair(json::write_line(slot.get()), common_text(slot, json::write_line));
  };
  if (editor != nullptr) form.follow([state, first = state()] { return state() == first; });
  return editor;
}

QWidget* make_value_editor(Form& form, const TypeName& type, const ValueSlot& slot) {
  if (QWidget* own = make_own_editor(form, type.text(), slot)) return own;
  if (type.head == "bool") return make_flag_editor(form, slot);
  if (type.is_number()) return make_number_editor(form, type, slot);
  if (!type.lanes().empty()) return make_vector_editor(form, type, slot);
  if (type.is_entity() && form.entities)
    return make_choice_editor(form, type, slot, [&form, type] { return form.entities(type); });
  const TypeEntry* entry = form.vocabulary().value_type(type.text());
  const bool is_curve = entry != nullptr && entry->name == "Curve" && entry->file.empty();
  if (is_curve || (type.is_container() && !type.is_generic())) {
    const bool differs = !common_text(slot, json::write_line);
    form.follow([slot, differs] { return differs == !common_text(slot, json::write_line); });
    if (differs) return several_values(slot);
    follow(form, slot, [is_curve](const Json& all) {
      return is_curve ? json::write_line(all) : std::to_string(all.items.size());
    });
    return is_curve ? make_curve_editor(form, slot)
                    : list_editor(form, type, with_unique_keys(form, type, slot));
  }
  if (entry == nullptr) return make_text_editor(form, type, slot);
  if (entry->kind == TypeEntry::Kind::structure) return struct_editor(form, *entry, slot);
  return make_choice_editor(form, type, slot,
                            [&form, type] { return form.vocabulary().choices_for(type); });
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
