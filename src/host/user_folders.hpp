#pragma once

#include <filesystem>

#include "host/settings.hpp"

namespace magnetar::host {

// The folder that the XDG variable names, or else `fallback` in the user's home. Empty if they
// have neither.
std::filesystem::path user_folder(const char* variable, const char* fallback);

// A folder among the user's data that belongs to this game alone.
std::filesystem::path default_save_folder(const Target& target, const Settings& settings);

}  // namespace magnetar::host
