#pragma once

#include <filesystem>
#include <string>

namespace magnetar {

// The folder that the XDG variable names, or else `fallback` in the user's home. Empty if they
// have neither.
std::filesystem::path user_folder(const char* variable, const char* fallback);

// The folder of that name among the user's data; or if they have no home, one within `beside`.
std::filesystem::path save_folder(const std::string& name, const std::filesystem::path& beside);
inline constexpr const char* homeless_save_folder = ".saves";

}  // namespace magnetar
