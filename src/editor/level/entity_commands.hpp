#pragma once

// What can be done to a level's selection.

#include <optional>
#include <span>

#include "editor/level/open_level.hpp"

namespace magnetar::editor {

struct EntityCommand {
  const char* caption;
  const char* keys;
  bool needs_selection;
  bool starts_group;
  // A question appears at `global`.
  void (*run)(OpenLevel& level, QWidget* owner, QPoint global);
};
std::span<const EntityCommand> entity_commands();

// Those, and adding an entity there.
void open_entity_menu(QWidget* owner, QPoint global, OpenLevel& level, const std::string& parent,
                      std::optional<Vec3> spot);

// As in `authoring::applying`. It changes both files, and one Undo takes both back.
void apply_to_prefab(OpenLevel& level, const std::string& path, const std::string& component = {},
                     const std::string& field = {});
// Asks for a name, and gives the entity that was selected last a new, empty class, which it opens.
void ask_for_blueprint(OpenLevel& level, QWidget* owner, QPoint global);
// No other file can name a scene's entities, so that is an edit of its tree. Many can name a
// prefab's.
Outcome<void> rename_entity(OpenLevel& level, const std::string& path, const std::string& name);
void open_prefab_of(OpenLevel& level, const SceneEntity& entity);
// It makes the prefab one if it has none.
void open_event_graph(OpenLevel& prefab);

}  // namespace magnetar::editor
