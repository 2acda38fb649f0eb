#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"

namespace magnetar::host {

// The errors and warnings of the compiler, the linker and CMake, each once. Files in the project
// at `root` are named from there, and CMake ran on the folder `source`.
std::vector<Diagnostic> read_build_log(std::string_view log, const std::filesystem::path& root,
                                       const std::filesystem::path& source);

}  // namespace magnetar::host
