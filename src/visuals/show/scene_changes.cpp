#include "visuals/show/scene_changes.hpp"

#include <ranges>

#include "engine/scene_roles.hpp"

namespace magnetar::visuals {

void SceneChanges::note_tick() {
  tick_ = world_.ticks;
  births_ = world_.births;
  was_asked_for_ = world_.next_scene != AssetId::none;
  is_noted_ = true;
  is_tick_over_ = false;
}

bool SceneChanges::has_changed() {
  if (!is_noted_ || (world_.ticks == tick_ && !is_tick_over_)) return false;
  is_noted_ = false;
  return was_asked_for_ || (world_.births != births_ && is_scene_newborn());
}

// For a change that was asked for after this subsystem had ticked, as by another's event. The first
// of the scene's roots that is not persistent settles it.
bool SceneChanges::is_scene_newborn() const {
  for (const Entity entity : world_.scene_entities | std::views::values) {
    if (!world_.exists(entity)) continue;
    if (world_.birth_of(entity) >= births_) return true;
    if (world_.parent_of(entity) == Entity::none && world_.get<Persistent>(entity) == nullptr)
      break;
  }
  return false;
}

}  // namespace magnetar::visuals
