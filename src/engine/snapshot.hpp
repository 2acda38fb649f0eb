#pragma once

#include "engine/game_world.hpp"
#include "json/value.hpp"

namespace magnetar {

// The scene as it is now, for tools to show. docs/subsystems.md has the format.
json::Value take_snapshot(GameWorld& world);

}  // namespace magnetar
