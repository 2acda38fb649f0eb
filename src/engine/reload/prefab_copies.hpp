#pragma once

#include <vector>

#include "engine/game_world.hpp"
#include "reflect/migration.hpp"

namespace magnetar {

// Of a plan of the old types, in a world that has been migrated. Oldest first. Each has an entity
// for each item of the prefab, which is none where that is gone.
std::vector<std::vector<Entity>> copies_of(const Plan& prefab, GameWorld& world,
                                           Migration& migration);

}  // namespace magnetar
