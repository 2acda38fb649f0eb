#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "engine/game_world.hpp"

// The text of a slot that holds one value. Errors are ready to be shown.
namespace magnetar::saves {

std::expected<std::string, std::string> slot_text(std::string_view slot, const TypeInfo& type,
                                                  const void* value);

// What no longer fits is logged, as for a saved game. A value of another type is an error.
std::expected<Value, std::string> value_in_slot(GameWorld& world, std::string_view slot,
                                                std::string_view text, const TypeInfo& type);

}  // namespace magnetar::saves
