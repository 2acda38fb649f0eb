#include "editor/level/entity_commands.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include "authoring/files/relocation.hpp"
#include "authoring/graphs/graph_edit.hpp"
#include "editor/basics/text.hpp"
#include "editor/level/level_view.hpp"
#include "editor/level/levels.hpp"
#include "editor/level/placing.hpp"
#include "editor/refactor/renamer.hpp"
#include "editor/widgets/popup.hpp"
#include "json/canonical.hpp"
#include "maths/transform.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

void copy(OpenLevel& level, QWidget* /*owner*/, QPoint /*global*/) {
  level.edit("Copy", [&](SceneEdit& edit) {
    QGuiApplication::clipboard()->setText(qt(edit.copy(level.selection())));
    return EntityPaths();
  });
}

void remove(OpenLevel& level, QWidget* /*owner*/, QPoint /*global*/) {
  level.edit("Delete", [&](SceneEdit& edit) { return edit.remove(level.selection()); });
}

void cut(OpenLevel& level, QWidget* owner, QPoint global) {
  copy(level, owner, global);
  remove(level, owner, global);
}

void paste(OpenLevel& level, QWidget* /*owner*/, QPoint /*global*/) {
  const std::string text = QGuiApplication::clipboard()->text().toStdString();
  level.edit("Paste", [&](SceneEdit& edit) {
    return level.desk.levels->prefabs()
        .check_placing(parse_json(text).value_or(Json()), level.file())
        .and_then([&] { return edit.paste(text, ""); });
  });
}

void duplicate(OpenLevel& level, QWidget* /*owner*/, QPoint /*global*/) {
  level.edit("Duplicate", [&](SceneEdit& edit) { return edit.duplicate(level.selection()); });
}

void select_all(OpenLevel& level, QWidget* /*owner*/, QPoint /*global*/) {
  level.select(
      {std::from_range, level.scene().root().children |
                            std::views::transform([](const auto& child) { return child->path; })});
}

// The level may have gone by the time of the answer.
void ask_about_last(OpenLevel& level, QWidget* owner, QPoint global, const QString& question,
                    Outcome<void> (*act)(OpenLevel&, const std::string& path,
                                         const std::string& answer)) {
  const SceneEntity& entity = *level.selected().back();
  ask_for_text(owner, global, question, entity.name,
               [level = QPointer(&level), path = entity.path, act](const std::string& answer) {
                 return level != nullptr ? act(*level, path, answer) : Outcome<void>();
               });
}

void rename(OpenLevel& level, QWidget* owner, QPoint global) {
  ask_about_last(level, owner, global, "New name", rename_entity);
}

void detach(OpenLevel& level, QWidget* /*owner*/, QPoint /*global*/) {
  level.edit("Detach", [&](SceneEdit& edit) { return edit.move(level.selection(), ""); });
}

// It is tried on a copy first, so that a refusal leaves no file behind.
Outcome<void> extract(OpenLevel& level, const std::string& path, const std::string& name) {
  Workspace& workspace = level.desk.workspace;
  std::optional<Json> prefab;
  const Outcome<void> possible = level.try_edit("Make prefab", [&](SceneEdit& edit) {
    Json trial = edit.root();
    return SceneEdit(trial, edit.scene()).extract_prefab(path, name).transform([&](Json made) {
      prefab = std::move(made);
      return EntityPaths();
    });
  });
  if (!possible) return possible;
  if (level.desk.levels->prefabs().find(name) != nullptr)
    return problem("the project has a prefab '" + name + "' already", "");
  const Outcome<std::string> file =
      workspace.create(folder_of(level.file()), name, AssetKind::prefab);
  if (!file) return std::unexpected(file.error());
  workspace.change(*file, [&](Document& document) {
    document.set_text("Make prefab", json::write_canonical(*prefab));
  });
  const bool is_saved = workspace.save(*file);
  workspace.close(*file);
  if (!is_saved) return problem(*file + " could not be written", "");
  return level.try_edit("Make prefab", [&](SceneEdit& edit) {
    return edit.extract_prefab(path, name).transform([&](const Json&) {
      return EntityPaths{path};
    });
  });
}

void make_prefab(OpenLevel& level, QWidget* owner, QPoint global) {
  ask_about_last(level, owner, global, "Name of the new prefab", extract);
}

Outcome<void> give_new_blueprint(OpenLevel& level, const std::string& path,
                                 const std::string& name) {
  Workspace& workspace = level.desk.workspace;
  if (level.is_running() || level.scene().find(path) == nullptr)
    return problem("the entity is in no file", "switch to the file, or stop the game");
  // It would take the place of that one in every file of the project.
  if (workspace.vocabulary()->component(name) != nullptr)
    return problem("there is a component '" + name + "' already", "");
  const Outcome<std::string> file =
      workspace.create(folder_of(level.file()), name, AssetKind::blueprint);
  if (!file) return std::unexpected(file.error());
  level.assign("Add " + name, {{path, name, "", Json::object()}});
  level.desk.show({*file});
  return {};
}

void open_prefab(OpenLevel& level, QWidget* /*owner*/, QPoint /*global*/) {
  open_prefab_of(level, *level.selected().back());
}

void move_to_view(OpenLevel& level, QWidget* /*owner*/, QPoint /*global*/) {
  const LevelView* view = level.desk.levels->view;
  if (view == nullptr) return;
  const SceneEntity& entity = *level.selected().back();
  Transform place{view->rover().eye().vec3(), view->rover().turn().quat()};
  if (entity.parent != nullptr) place = maths::relative(entity.parent->world, place);
  place.scale = entity.local.scale;
  level.assign("Move to the view", placing(level.scene(), entity, place));
}

void look_from(OpenLevel& level, QWidget* /*owner*/, QPoint /*global*/) {
  if (LevelView* view = level.desk.levels->view)
    view->steer([&](Rover& rover) { rover.stand_at(level.selected().back()->world); });
}

constexpr EntityCommand commands[] = {
    {"Cut Entities", "Ctrl+X", true, true, cut},
    {"Copy Entities", "Ctrl+C", true, false, copy},
    {"Paste Entities", "Ctrl+V", false, false, paste},
    {"Duplicate Entities", "Ctrl+D", true, false, duplicate},
    {"Delete Entities", "Del", true, false, remove},
    {"Select All Entities", "Ctrl+A", false, false, select_all},
    {"Rename Entity…", "F2", true, true, rename},
    {"Detach from Parent", "", true, false, detach},
    {"New Blueprint for Entity…", "", true, false, ask_for_blueprint},
    {"Make Prefab…", "", true, false, make_prefab},
    {"Open Its Prefab", "", true, false, open_prefab},
    {"Move Entity to the View", "", true, true, move_to_view},
    {"Look from Entity", "", true, false, look_from}};

}  // namespace

std::span<const EntityCommand> entity_commands() { return commands; }

void open_entity_menu(QWidget* owner, QPoint global, OpenLevel& level, const std::string& parent,
                      std::optional<Vec3> spot) {
  QMenu* menu = passing_menu(owner);
  menu->addAction(parent.empty() ? "Add Entity…" : "Add Child…", &level,
                  [=, &level] { ask_to_place(owner, global, level, parent, spot); });
  for (const EntityCommand& command : commands) {
    if (command.needs_selection && level.selected().empty()) continue;
    if (command.starts_group) menu->addSeparator();
    menu->addAction(command.caption, &level, [=, &level] {
      if (!command.needs_selection || !level.selected().empty()) command.run(level, owner, global);
    });
  }
  menu->popup(global);
}

void ask_for_blueprint(OpenLevel& level, QWidget* owner, QPoint global) {
  ask_about_last(level, owner, global, "Name of the new blueprint", give_new_blueprint);
}

Outcome<void> rename_entity(OpenLevel& level, const std::string& path, const std::string& name) {
  const SceneEntity* entity = level.scene().find(path);
  if (asset_kind_of(level.file()) != AssetKind::prefab || entity == nullptr ||
      entity->parent == nullptr || entity->is_inherited)
    return level.try_edit("Rename", [&](SceneEdit& edit) { return edit.rename(path, name); });
  authoring::Path keys;
  for (const auto part : path | std::views::split('/'))
    keys = keys / "children" / std::string_view(part);
  return level.desk.renamer->rename(level.file(), keys, name);
}

void open_prefab_of(OpenLevel& level, const SceneEntity& entity) {
  if (entity.prefab == nullptr || entity.prefab->file().empty())
    return level.desk.workspace.refused({"'" + entity.name + "' has no prefab's file to open", ""});
  const std::string file = entity.prefab->file();
  const std::string part = entity.base->path;
  level.desk.show({file});
  if (level.desk.workspace.find(file) != nullptr) level.desk.levels->of(file).select({part});
}

void apply_to_prefab(OpenLevel& level, const std::string& path, const std::string& component,
                     const std::string& field) {
  Desk& desk = level.desk;
  const Scene& scene = level.scene();
  const SceneEntity* entity = scene.find(path);
  if (entity == nullptr) return;
  const Outcome<Application> application = applying(
      scene, *entity, component.empty() ? nullptr : &scene.types().named(component), field);
  if (!application) return desk.workspace.refused(application.error());
  const std::string file = application->prefab->file();
  const std::string label = "Apply " +
                            (!field.empty()       ? field
                             : !component.empty() ? component
                                                  : entity->name) +
                            " to " + application->prefab->root().name;
  // It gets a tab, since it will have unsaved edits.
  desk.show_behind(file);
  if (desk.workspace.find(file) == nullptr) return;
  bool is_applied = false;
  desk.levels->together(level.file(), file, [&] {
    is_applied = desk.levels->of(file).edit(label, [&](SceneEdit& edit) {
      return edit.assign(application->to_prefab).transform([] { return EntityPaths(); });
    });
    if (is_applied) level.assign(label, application->to_scene);
  });
  if (is_applied) desk.say(qt(file + " has that now, and is not saved yet."));
}

void open_event_graph(OpenLevel& prefab) {
  Desk& desk = prefab.desk;
  const SceneEntity& root = prefab.scene().root();
  if (!root.graph.empty()) {
    const TypeEntry* graph = prefab.scene().types().named(root.graph).entry;
    if (graph != nullptr && !graph->file.empty()) return desk.show({graph->file});
    return desk.workspace.refused({"the project has no blueprint '" + root.graph + "'",
                                   "remove it from the prefab's components first"});
  }
  const std::string name = unused_name(root.name + "Graph", [&](const std::string& tried) {
    return desk.workspace.vocabulary()->component(tried) != nullptr;
  });
  const Outcome<std::string> file =
      desk.workspace.create(folder_of(prefab.file()), name, AssetKind::blueprint);
  if (!file) return desk.workspace.refused(file.error());
  prefab.edit("Add event graph", [&](SceneEdit& edit) {
    put(edit.root(), "graph", Json::string(name));
    return EntityPaths();
  });
  desk.show({*file});
}

}  // namespace magnetar::editor
