#pragma once

#include <filesystem>

#include "project/target.hpp"

namespace magnetar::host {

// CMake and Ninja take some characters of a path for their own syntax. At a semicolon, CMake would
// cut it, and write to whatever the first part names.
bool suits_cmake(const std::filesystem::path& path);

// A root that does not suit is replaced by a link to it in the user's cache, if one can be made.
Target with_tame_root(Target project);

}  // namespace magnetar::host
