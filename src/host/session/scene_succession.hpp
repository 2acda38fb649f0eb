#pragma once

#include <utility>
#include <vector>

#include "engine/game_world.hpp"
#include "host/session/succession.hpp"
#include "reflect/migration.hpp"

namespace magnetar::host {

// What becomes of a project's scenes and prefabs in its next version.
class SceneSuccession {
 public:
  // It is an error of the later project if the scene that is being played is gone.
  SceneSuccession(const Succession& files, GameWorld& world, Migration& migration);

  // Before the later project has read any. A large scene takes far longer to read than a graph to
  // compile, so where none could come out differently, they are marked as read, and `apply` moves
  // them over.
  void spare_reading();
  // For a world that has been migrated, and offers the later plans.
  void apply(const Types::Table& former);

 private:
  struct Pair {
    Project::Scene* before;
    Project::Scene* after;
  };

  Succession files_;
  GameWorld& world_;
  Migration& migration_;
  std::vector<Pair> pairs_;
  std::vector<const Plan*> lost_prefabs_;
  std::vector<std::pair<AssetId, const Project::Scene*>> names_;  // that the game may still hold
  bool have_prefabs_changed_ = false;
  bool keeps_scenes_ = false;
};

}  // namespace magnetar::host
