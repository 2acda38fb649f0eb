#pragma once

#include <filesystem>
#include <span>

#include "host/plugins.hpp"
#include "ship/shared_libraries.hpp"

namespace magnetar::ship {

// Beside the program.
inline constexpr const char* licences_folder = "licences";

// Writes the notices of the engine, of what is compiled into it, and of the libraries and plugins,
// with a list of them all. It warns of each that it cannot find.
void write_licences(const std::filesystem::path& folder, std::span<const SharedLibrary> libraries,
                    const host::Plugins& plugins, bool is_server, Diagnostics& diagnostics);

// Likewise for a package of the engine, which has these files of its dependencies.
void write_engine_licences(const std::filesystem::path& folder, std::span<const std::string> files,
                           Diagnostics& diagnostics);

}  // namespace magnetar::ship
