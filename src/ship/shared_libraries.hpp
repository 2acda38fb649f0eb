#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"

namespace magnetar::ship {

// Beside the program.
inline constexpr const char* libraries_folder = "lib";
// How the library of an installed plugin starts its name there.
inline constexpr const char* plugin_prefix = "libmagnetar-plugin-";

struct SharedLibrary {
  std::string name;  // by which the loader asks for it
  std::filesystem::path file;
};

// All that the loader loads for the program or library, apart from the C library. It looks in
// `folder` first.
std::vector<SharedLibrary> needs_of(const std::filesystem::path& file,
                                    const std::filesystem::path& folder);

// Takes out, with a warning, those that are part of this machine's system.
void leave_out_system(std::vector<SharedLibrary>& libraries, Diagnostics& diagnostics);

// Copies a program or library without its symbols, and has it look for libraries in `search_path`.
void place_stripped(const std::filesystem::path& from, const std::filesystem::path& to,
                    const std::string& search_path);

}  // namespace magnetar::ship
