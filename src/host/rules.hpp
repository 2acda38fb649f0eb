#pragma once

#include <string>

#include "game/content.hpp"
#include "host/settings.hpp"

namespace magnetar::host {

game::Rules rules_of(const Target& target, const Settings& settings);

// That of a folder among the user's data that belongs to this game alone.
std::string save_folder_name(const Target& target, const Settings& settings);

}  // namespace magnetar::host
