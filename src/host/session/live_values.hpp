#pragma once

// Values as the live protocol has them: JSON, spelt as in a saved game.

#include <expected>
#include <string>
#include <string_view>

#include "engine/game_world.hpp"
#include "live/debugging.hpp"

namespace magnetar::host {

// Its text is empty if it is too large or too deep to show.
live::NamedValue show_value(std::string name, const TypeInfo& type, const void* value);
std::vector<live::NamedValue> show_variables(const TypeInfo& type, const void* instance);

// Reads over a copy of `current`, so a struct keeps the fields that the text leaves out. The error
// is a sentence.
std::expected<Value, std::string> read_value(GameWorld& world, std::string_view name,
                                             std::string_view text, Value current);

}  // namespace magnetar::host
