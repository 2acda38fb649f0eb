#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "host/settings.hpp"
#include "reflect/problem.hpp"

namespace magnetar::host {

// What a plugin's folder says of itself. See docs/plugins.md.
struct PluginManifest {
  std::string name;
  Location name_at;
  std::vector<Settings::Plugin> needs;
  std::filesystem::path headers;  // it holds a folder that is named as the plugin
  std::filesystem::path library;
  std::string library_label;  // what diagnostics call that file
  std::string sha256;
};

// A sound name is also that of one folder, so it leads nowhere else.
Outcome<void> check_plugin_name(std::string_view name);

// Diagnostics call the folder `label`.
std::optional<PluginManifest> read_plugin_manifest(const std::filesystem::path& folder,
                                                   const std::filesystem::path& label,
                                                   Diagnostics& diagnostics);

}  // namespace magnetar::host
