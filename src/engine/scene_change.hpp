#pragma once

#include "engine/game_world.hpp"

// Going from one scene to the next, on either side of a tick's removals.
namespace magnetar {

// Destroys all but the persistent entities and their descendants, of those born from `first` on.
void leave_scene(GameWorld& world, std::uint64_t first = 0);

// Adds the scene's entities. A persistent one that has outlived an earlier visit takes the place
// of its own copy, so that coming back to a scene makes no second one.
void enter_scene(GameWorld& world, const Plan& scene);

}  // namespace magnetar
