#pragma once

// Several files as one input. A line such as "-- Door.bp.json" starts each.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::testing::fuzz {

struct File {
  std::string name;  // empty for what comes before the first such line
  std::string bytes;
};
using Bundle = std::vector<File>;

// There is always at least one.
Bundle unbundle(std::string_view input);
std::string bundle(const Bundle& files);

// The files at or below a path of the repository whose names end so, sorted by path. Hidden folders
// are passed over.
Bundle files_in(const std::filesystem::path& path, std::string_view ending = {});
std::vector<std::string> bytes_in(const std::filesystem::path& path, std::string_view ending = {});
// The files of tests/fuzz/seeds/TARGET, if there is such a folder.
std::vector<std::string> kept_seeds(std::string_view target);
// The words and operators that are string literals in the C++ at these paths of src/.
std::vector<std::string> words_in(const std::vector<std::string>& sources);

}  // namespace magnetar::testing::fuzz
