#pragma once

#include <cstdint>

#include "engine/game_world.hpp"

namespace magnetar::visuals {

// Notices that the end of a tick has brought a new scene, or the same one anew, of which
// subsystems are not told.
class SceneChanges {
 public:
  explicit SceneChanges(GameWorld& world) : world_(world) {}

  // Call it in each tick.
  void note_tick();
  void note_frame() { is_tick_over_ = true; }
  void clear() { is_noted_ = false; }
  // True once, at the first call after that tick.
  bool has_changed();

 private:
  [[nodiscard]] bool is_scene_newborn() const;

  GameWorld& world_;
  std::int64_t tick_ = 0;
  std::uint64_t births_ = 0;
  bool was_asked_for_ = false;
  bool is_noted_ = false;
  bool is_tick_over_ = false;
};

}  // namespace magnetar::visuals
