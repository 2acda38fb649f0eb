#include "editor/settings/setting_forms.hpp"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>
#include <set>

#include "authoring/language/wording.hpp"
#include "authoring/settings/setting_values.hpp"
#include "editor/basics/text.hpp"
#include "editor/details/value_editor.hpp"
#include "editor/settings/settings_file.hpp"
#include "json/write.hpp"
#include "magnetar/engine_context.hpp"
#include "project/user_folder.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

PinEntry field(const char* name, const char* type, const Json& initial, const char* doc,
               std::optional<double> least = {}, std::optional<double> most = {}) {
  return {.name = name,
          .type = type,
          .initial = json::write_line(initial),
          .doc = doc,
          .hints = {.least = least, .most = most}};
}

Outcome<void> check_range(const Json& value, const PinEntry& field) {
  const std::optional<double> number = value.to_real();
  const auto& [least, most] = std::tie(field.hints.least, field.hints.most);
  if (number && least && *number < *least)
    return problem(fmt::format("{} must be at least {}", field.name, *least), "");
  if (number && most && *number > *most)
    return problem(fmt::format("{} must be at most {}", field.name, *most), "");
  return {};
}

QWidget* with_doc(QWidget* editor, const std::string& doc) {
  if (doc.empty()) return editor;
  QLabel* label = plain_label(qt(doc).remove('`'));
  label->setProperty("role", "faint");
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  auto* column = new QVBoxLayout(new QWidget);
  column->setContentsMargins(0, 0, 0, 6);
  column->setSpacing(2);
  column->addWidget(editor);
  column->addWidget(label);
  return column->parentWidget();
}

std::set<std::string> plugins_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder / plugins_folder, error);
       !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (std::error_code ignored; entry->is_directory(ignored) && !name.starts_with('.'))
      names.insert(name);
  }
  return names;
}

// `files = true` stands for both of its parts.
Json grant_at(const Workspace& workspace, const Path& path) {
  const Json both = setting_at(workspace, {"permissions", path[1]});
  return both.kind == json::Kind::boolean ? both : setting_at(workspace, path);
}

void set_grant(Workspace& workspace, const Path& path, const Json& grant) {
  const Json both = setting_at(workspace, {"permissions", "files"});
  if (path.size() == 2 || !both.is_true()) return change_setting(workspace, path, grant);
  Json parts = object_of({{"read", both}, {"write", both}});
  put(parts, path.back(), grant);
  change_setting(workspace, {"permissions", "files"}, parts);
}

void add_grant_row(Form& form, const QString& label, const Path& path, const std::string& things,
                   const std::string& doc) {
  Workspace& workspace = form.desk.workspace;
  const Json grant = grant_at(workspace, path);
  const bool is_list = grant.kind == json::Kind::array;
  std::vector<std::string> choices{"No " + things, "These " + things, "All " + things};
  QPushButton* chooser = make_chooser(
      name_for(path),
      choices[is_list           ? 1
              : grant.is_true() ? 2
                                : 0],
      [choices] { return choices; },
      [=, &workspace](const std::string& chosen) {
        if (chosen == choices[1] && is_list) return;
        set_grant(workspace, path,
                  chosen == choices[0]   ? Json()
                  : chosen == choices[1] ? Json::array()
                                         : Json::boolean(true));
      });
  form.row(label, with_doc(chooser, doc));
  if (!is_list) return;
  form.row("", make_value_editor(
                   form, TypeName("array<string>"),
                   {name_for(path) + "/list", [=, &workspace] { return grant_at(workspace, path); },
                    [=, &workspace](const Json& list) { set_grant(workspace, path, list); }}));
}

}  // namespace

void add_setting_row(Form& form, const Path& path, const PinEntry& field) {
  Workspace& workspace = form.desk.workspace;
  const TypeName type = form.vocabulary().meaning_of(field.type);
  const Path own = path / key_of(field, setting_at(workspace, path));
  const auto get = [=, &form, &workspace] {
    const Json written = setting_at(workspace, own);
    return written.kind == json::Kind::null ? parse_json(field.initial).value_or(Json())
                                            : as_literal(written, type, form.vocabulary());
  };
  const auto set = [=, &form, &workspace](const Json& value) {
    const Outcome<void> fits = check_range(value, field);
    fits ? change_setting(workspace, form.present(own), as_setting(value, type, form.vocabulary()))
         : workspace.refused(fits.error());
  };
  QWidget* editor = make_value_editor(
      form, type, {.name = name_for(own), .get = get, .set = set, .hints = field.hints});
  editor->setAccessibleName(qt(as_words(field.name)));
  form.row(qt(as_words(field.name)),
           with_doc(with_reset(editor, setting_at(workspace, own).kind != json::Kind::null,
                               [own, &workspace] { change_setting(workspace, own, {}); }),
                    field.doc));
}

void fill_general_settings(Form& form) {
  constexpr double largest_window = 16384;
  const Workspace& workspace = form.desk.workspace;
  const Json folder = Json::string(workspace.target().root.filename().native());
  const Json name = setting_at(workspace, {"name"});
  const std::string start = workspace.analysis().start_scene;
  form.heading("Game");
  for (const PinEntry& one :
       {field("name", "string", folder, "Also names the shipped program, and the save folder."),
        field("version", "string", Json::string(""), ""),
        field("start_scene", "asset<scene>", Json::string(stem_of(start)), ""),
        field("tick_rate", "float", Json::integer(60), "Ticks per second.", 0.001),
        field("seed", "int", Json::integer(0), "Where random numbers start.")})
    add_setting_row(form, {}, one);

  const WindowSettings usual;
  form.heading("Window");
  for (const PinEntry& one :
       {field("title", "string", name.text.empty() ? folder : name, ""),
        field("width", "int", Json::integer(usual.width), "", 1, largest_window),
        field("height", "int", Json::integer(usual.height),
              "These two are also the size of the game's screen, in which widgets are laid out.", 1,
              largest_window),
        field("fullscreen", "bool", Json::boolean(usual.fullscreen), ""),
        field("vsync", "bool", Json::boolean(usual.vsync), "")})
    add_setting_row(form, {"window"}, one);
}

void fill_plugin_settings(Form& form) {
  Workspace& workspace = form.desk.workspace;
  const std::filesystem::path config = user_folder("XDG_CONFIG_HOME", ".config") / "magnetar";
  const std::set<std::string> own = plugins_in(workspace.target().root);
  const std::set<std::string> users = plugins_in(config);
  const std::vector<std::string> enabled = names_at(setting_at(workspace, {}), "plugins");
  std::set<std::string> all = own;
  all.insert_range(users);
  all.insert_range(enabled);
  form.heading("Plugins");
  form.note(qt(fmt::format("{} in the project's plugins/, or in {}.",
                           all.empty() ? "There are none. They go" : "These are",
                           (config / plugins_folder).native())));
  for (const std::string& name : all) {
    const char* where = own.contains(name)     ? ""
                        : users.contains(name) ? "  (yours)"
                                               : "  (missing)";
    auto* box = new QCheckBox(as_caption(name) + where);
    box->setObjectName(name_for({"plugins", name}));
    box->setChecked(std::ranges::contains(enabled, name));
    QObject::connect(box, &QCheckBox::clicked, box, [name, &workspace](bool is_on) {
      Json list = Json::array();
      list.items = setting_at(workspace, {"plugins"}).items;
      std::erase_if(list.items, [&](const Json& item) { return item.text == name; });
      if (is_on) list.push(Json::string(name));
      change_setting(workspace, {"plugins"}, list);
    });
    form.wide_row(box);
  }
}

void fill_permissions(Form& form) {
  const Path table{"permissions"};
  form.heading("Permissions");
  form.note(
      "Graphs may always read the project's assets, and use their save folder. In the editor, "
      "what is given here also needs your trust.");
  add_grant_row(form, "Read", table / "files" / "read", "folders",
                "Such as ~/Pictures or ../mods.");
  add_grant_row(form, "Write", table / "files" / "write", "folders",
                "Which also allows reading, moving and deleting.");
  add_grant_row(form, "Network", table / "network", "hosts",
                "Such as example.com, *.example.com or localhost:8080.");
  add_grant_row(form, "Environment", table / "environment", "variables", "Such as LANG.");
  add_setting_row(form, table,
                  field("processes", "bool", Json::boolean(false),
                        "Running any program, which allows all of the above and more."));
}

void fill_subsystem_settings(Form& form, const live::SettingsEntry& subsystem) {
  const TypeEntry* type = form.vocabulary().value_type(subsystem.type);
  form.heading(qt(as_words(subsystem.table)));
  form.note(qt(subsystem.doc));
  if (type == nullptr) return;
  for (const PinEntry& one : type->fields) add_setting_row(form, {subsystem.table}, one);
}

}  // namespace magnetar::editor
