#pragma once

#include <optional>
#include <span>

#include "host/plugin/manifest.hpp"

namespace magnetar::host {

// The plugin that the project's `src/` makes, built first unless that has been done. Nothing if
// there is no C++ there, or after an error. It may use any of the `enabled` plugins.
std::optional<PluginManifest> build_project_code(const Target& target,
                                                 std::span<const PluginManifest> enabled,
                                                 Diagnostics& diagnostics);

// The editor library of a `src/` that has one, built likewise. Empty after an error.
std::filesystem::path build_editor_part(const Target& target,
                                        std::span<const PluginManifest> enabled,
                                        Diagnostics& diagnostics);

}  // namespace magnetar::host
