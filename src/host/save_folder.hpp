#pragma once

#include <filesystem>

#include "host/target.hpp"

namespace magnetar::host {

// A folder among the user's data. It goes by the project's name, so that it outlasts a move, or for
// a project with none, by where that lies.
std::filesystem::path default_save_folder(const Target& target, const Settings& settings);

}  // namespace magnetar::host
