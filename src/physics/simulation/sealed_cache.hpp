#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "magnetar/subsystem.hpp"

// Bytes in a saved game that only this version can read, and that a game can do without.
namespace magnetar::physics {

void write_cache(SubsystemState& state, std::string_view version, std::string_view bytes);
// Nothing if it is missing, damaged or from another version.
std::optional<std::string> read_cache(const SubsystemState& state, std::string_view version);

}  // namespace magnetar::physics
