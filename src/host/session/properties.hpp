#pragma once

// What a controller sees of a world, and changes in it. Each also works while the debugger stands
// within a tick.

#include <expected>
#include <span>
#include <string>
#include <vector>

#include "engine/game_world.hpp"
#include "live/messages.hpp"

namespace magnetar::host {

live::Entities list_entities(GameWorld& world, const live::AskEntities& order);
// Passes over the entities that are gone.
std::vector<live::ComponentValues> read_properties(GameWorld& world,
                                                   std::span<const Entity> entities);
// Gives the value that it had. The error is a sentence for `Refused`.
std::expected<Value, std::string> set_property(GameWorld& world, const live::SetProperty& order);

}  // namespace magnetar::host
