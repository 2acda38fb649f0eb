#pragma once

// Other people's packages, from which the engine's libraries and tools come.

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace magnetar::ship {

struct Package {
  std::string name;
  std::string version;
  std::string licence;
  std::string source;              // its home page, if it says
  std::vector<std::string> files;  // those of the files asked for that it holds
  std::map<std::filesystem::path, std::filesystem::path> notices;  // by their names in its folder
};

// The files are named from the folder of the engine's dependencies, such as "lib/libfmt.so.12.1.0".
std::vector<Package> packages_holding(std::span<const std::string> files);

// Lets an installed engine answer the same, once the notices lie in the folder too.
void write_package_list(const std::filesystem::path& folder, std::span<const Package> packages);

}  // namespace magnetar::ship
