#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>

#include "authoring/language/wording.hpp"
#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/play/game_input.hpp"
#include "editor/project/press_popup.hpp"
#include "editor/settings/setting_forms.hpp"
#include "editor/settings/settings_file.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/picker.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

constexpr int name_width = 150;
constexpr int room_for_chips = 400;

// As the game would take it, so a key goes by its place.
std::string name_of_press(const QEvent& press, const Vocabulary& vocabulary) {
  for (const live::InputEvent& event : GameInput().translate(press, {1, 1}, {1, 1}).events) {
    const bool is_key = event.device == live::InputEvent::keyboard;
    // The project may have a type of that name too.
    const auto type = std::ranges::find_if(vocabulary.types(), [&](const TypeEntry& known) {
      return known.name == (is_key ? "Key" : "MouseButton") && known.file.empty();
    });
    if (event.kind != live::InputEvent::press || type == vocabulary.types().end()) continue;
    for (const auto& [name, number] : std::views::zip(type->values, type->numbers)) {
      if (number == event.button) return (is_key ? "" : "Mouse") + name;
    }
  }
  return {};
}

void change_list(const Form& form, const Path& shown, const std::string& name, bool is_added) {
  Workspace& workspace = form.desk.workspace;
  const Path path = form.present(shown);
  Json list = Json::array();
  list.items = setting_at(workspace, path).items;
  const auto is_it = [&](const Json& item) { return item.text == name; };
  if (is_added && std::ranges::none_of(list.items, is_it)) list.push(Json::string(name));
  if (!is_added) std::erase_if(list.items, is_it);
  change_setting(workspace, path, list);
}

void ask_for_binding(Form& form, QWidget* button, const Path& path, const std::string& type) {
  const auto add = [&form, path](const std::string& name) { change_list(form, path, name, true); };
  const auto choose = [=, &form] {
    Picker::open(button, below(button), form.vocabulary().choices_for(TypeName(type)), add);
  };
  if (type != "InputButton") return choose();
  auto* other = new QPushButton("Choose from All, with Gamepads…");
  other->setFocusPolicy(Qt::NoFocus);
  Popup* popup = ask_for_press(
      button, below(button), "Press a key, or click here with a mouse button",
      [add, &form](const QEvent& press) {
        const std::string name = name_of_press(press, form.vocabulary());
        if (!name.empty()) add(name);
        return !name.empty();
      },
      other);
  QObject::connect(other, &QPushButton::clicked, button, [=] {
    popup->close();
    choose();
  });
}

// A chip for each, which a click takes away.
QWidget* make_bindings(Form& form, const Path& path, const std::string& type) {
  auto* rows = new QVBoxLayout(new QWidget);
  rows->setContentsMargins({});
  rows->setSpacing(3);
  QHBoxLayout* row = nullptr;
  int used = 0;
  const auto place = [&](QWidget* part, int width) {
    if (row == nullptr || used + width > room_for_chips) {
      rows->addLayout(row = new QHBoxLayout);
      row->addStretch();
      used = 0;
    }
    row->insertWidget(row->count() - 1, part);
    used += width;
  };
  const std::vector<std::string> known = form.vocabulary().choices_for(TypeName(type));
  for (const Json& item : setting_at(form.desk.workspace, path).items) {
    const bool is_known = std::ranges::contains(known, item.text);
    auto* chip = new QPushButton(is_known ? icon(Icon::close) : icon(Icon::error, &Theme::error),
                                 as_caption(item.text));
    chip->setObjectName(name_for(path / item.text));
    chip->setProperty("chip", true);
    chip->setLayoutDirection(Qt::RightToLeft);
    chip->setIconSize({12, 12});
    chip->setToolTip(is_known ? "Remove this binding"
                              : "There is no such control. Click to remove it");
    QObject::connect(chip, &QPushButton::clicked, chip,
                     [&form, path, name = item.text] { change_list(form, path, name, false); });
    place(chip, form.fontMetrics().horizontalAdvance(chip->text()) + 34);
  }
  QToolButton* add = make_button(icon(Icon::plus), "Add a binding", [] {});
  add->setObjectName(name_for(path / ".add"));
  add->setMinimumHeight(24);
  QObject::connect(add, &QToolButton::clicked, add,
                   [=, &form] { ask_for_binding(form, add, path, type); });
  place(add, 0);
  return rows->parentWidget();
}

Outcome<void> check_new_name(const Workspace& workspace, const Path& table,
                             const std::string& name) {
  if (name.empty()) return problem("it needs a name", "");
  if (setting_at(workspace, table).find(name) == nullptr) return {};
  return problem("there is a '" + name + "' already", "");
}

// Its name, what is beside that, and a button to remove it.
void add_named_row(Form& form, const Path& table, const std::string& name, QWidget* beside) {
  Workspace& workspace = form.desk.workspace;
  QLineEdit* field = make_text_field(
      name_for(table / name / ".name"), name, [=, &form, &workspace](const std::string& typed) {
        const std::string old = form.present(table / name).back();
        const std::string wanted = qt(typed).trimmed().toStdString();
        Json all = setting_at(workspace, table);
        if (wanted == old || all.find(old) == nullptr) return;
        if (const Outcome<void> fits = check_new_name(workspace, table, wanted); !fits)
          return workspace.refused(fits.error());
        all.find(old)->key = wanted;
        for (Form* one : {&form, dynamic_cast<Form*>(beside)}) {
          if (one != nullptr) one->note_rename({table, old}, wanted);
        }
        change_setting(workspace, table, all);
        form.desk.say(qt("Nodes that name '" + old + "' must now be given '" + wanted + "'."));
      });
  field->setFixedWidth(name_width);
  field->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  QToolButton* remove = make_button(icon(Icon::trash), "Remove", [=, &form, &workspace] {
    change_setting(workspace, form.present(table / name), {});
  });
  remove->setObjectName(name_for(table / name / ".remove"));
  auto* row = new QHBoxLayout(new QWidget);
  row->setContentsMargins({});
  row->addWidget(field, 0, Qt::AlignTop);
  row->addWidget(beside, 1);
  row->addWidget(remove, 0, Qt::AlignTop);
  form.wide_row(row->parentWidget());
}

void add_adder(Form& form, const Path& table, const QString& prompt, const Json& first) {
  Workspace& workspace = form.desk.workspace;
  auto* field = new QLineEdit;
  field->setObjectName(name_for(table / ".add"));
  field->setPlaceholderText(prompt);
  field->setFixedWidth(name_width);
  QObject::connect(field, &QLineEdit::editingFinished, field, [=, &workspace] {
    const std::string name = field->text().trimmed().toStdString();
    if (name.empty()) return;
    field->clear();
    const Outcome<void> fits = check_new_name(workspace, table, name);
    fits ? change_setting(workspace, table / name, first) : workspace.refused(fits.error());
  });
  auto* row = new QHBoxLayout(new QWidget);
  row->setContentsMargins(0, 0, 0, 8);
  row->addWidget(field);
  row->addStretch();
  form.wide_row(row->parentWidget());
}

}  // namespace

void fill_input_map(Form& form) {
  const Path actions{"input", "actions"};
  const Path axes{"input", "axes"};
  const Json input = setting_at(form.desk.workspace, {"input"});
  const TypeEntry* axis_type = form.vocabulary().value_type("InputAxisBindings");
  if (axis_type == nullptr) return form.note("The project is being read…");

  form.heading("Actions");
  form.note(
      "An action is down while any of its bindings is. Keys are places, named as on a US "
      "keyboard.");
  for (const Json& action : members_at(input, "actions"))
    add_named_row(form, actions, action.key,
                  make_bindings(form, actions / action.key, "InputButton"));
  add_adder(form, actions, "Add an action", Json::array());

  form.heading("Axes");
  form.note("An axis goes from -1 to 1, by buttons for either side, or by a stick or trigger.");
  for (const Json& axis : members_at(input, "axes")) {
    auto* inner = new Form(form.desk, form.file);
    inner->layout()->setContentsMargins(0, 0, 0, 10);
    for (PinEntry field : axis_type->fields) {
      const TypeName type(field.type);
      const std::string doc = std::exchange(field.doc, "");
      if (!type.is_container()) {
        add_setting_row(*inner, axes / axis.key, field);
        continue;
      }
      inner->row(qt(as_words(field.name)),
                 make_bindings(*inner, axes / axis.key / field.name, type.arguments[0].head), doc);
    }
    add_named_row(form, axes, axis.key, inner);
  }
  add_adder(form, axes, "Add an axis", Json::object());
}

}  // namespace magnetar::editor
