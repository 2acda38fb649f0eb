#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "host/plugin/manifest.hpp"

namespace magnetar::host {

// The enabled plugins and all that they need, each after those that it needs and otherwise in the
// order given. Empty after an error. None of their code is run.
std::vector<PluginManifest> find_plugins(std::span<const Settings::Plugin> enabled,
                                         const Target& target,
                                         const std::filesystem::path& config_folder,
                                         Diagnostics& diagnostics);

}  // namespace magnetar::host
