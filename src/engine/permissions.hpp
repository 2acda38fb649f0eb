#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace magnetar {

// What a game's graphs may reach outside it.
struct Permissions {
  std::filesystem::path project_folder;  // which they may always read
  std::filesystem::path save_folder;     // which is theirs, and is made when first written to
  std::vector<std::string> arguments;    // that the game was started with
};

}  // namespace magnetar
