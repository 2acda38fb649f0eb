#pragma once

#include <filesystem>
#include <vector>

#include "engine/startup.hpp"
#include "host/plugins.hpp"
#include "host/settings.hpp"
#include "project/asset_index.hpp"

namespace magnetar::host {

// All that has to be found before a project's files can be read.
struct Setup {
  Target target;
  std::filesystem::path config_folder;  // empty for the usual one, until that has been found
  Settings settings;
  AssetIndex index;
  Plugins plugins;
};

// The start-up tasks that fill it in, of which "plugins" and "asset index" come last. They use
// `diagnostics` one after the other.
std::vector<StartupTask> setup_tasks(Setup& setup, Diagnostics& diagnostics);

// Runs them, for a tool that starts no game.
Setup set_up(Target target, const std::filesystem::path& config_folder, Diagnostics& diagnostics);

}  // namespace magnetar::host
