#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "host/project.hpp"
#include "ship/usage.hpp"

namespace magnetar::ship {

// Adds the libraries that the plugins' code calls, or whose components and events it names.
void add_usage_of_plugins(const host::Plugins& plugins, std::span<const Library> built_in,
                          Usage& usage);

// What the linker takes for them: the objects of `src/`, and the library of each other plugin.
// Shared libraries are given links in `folder`, where the loader is to look for them.
std::vector<std::string> plugin_link_inputs(const host::Project& project,
                                            const std::filesystem::path& folder);

}  // namespace magnetar::ship
