#include "host/setup.hpp"

#include <stdexcept>

#include "project/renaming_plan.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

void find_config_folder(fs::path& folder) {
  if (folder.empty()) folder = default_config_folder();
  std::error_code ignored;
  if (!fs::exists(folder, ignored) || fs::is_directory(folder, ignored)) return;
  throw std::runtime_error(std::exchange(folder, {}).string() + " is no folder");
}

}  // namespace

// An error in the settings or a plugin stops nothing here, so that all are reported together.
std::vector<StartupTask> setup_tasks(Setup& setup, Diagnostics& diagnostics) {
  finish_killed_renames(setup.target, diagnostics);
  const auto always = [](auto step) {
    return [step] {
      step();
      return true;
    };
  };
  return {{.name = "config folders",
           .run = always([&] { find_config_folder(setup.config_folder); }),
           .is_optional = true},
          {.name = "settings",
           .needs = {"config folders"},
           .run = always([&] {
             setup.settings = read_user_settings(setup.config_folder, diagnostics);
             read_project_settings(setup.target, setup.settings, diagnostics);
           })},
          {.name = "asset index", .run = always([&] {
                                    setup.index = AssetIndex(setup.target.root,
                                                             setup.target.has_subfolders());
                                  })},
          {.name = "plugins",
           .needs = {"settings"},
           .run = always([&] {
             setup.plugins =
                 Plugins::load(setup.target, setup.settings, setup.config_folder, diagnostics);
           }),
           .is_on_this_thread = true}};
}

Setup set_up(Target target, const fs::path& config_folder, Diagnostics& diagnostics) {
  Setup setup{std::move(target), config_folder};
  run_startup(setup_tasks(setup, diagnostics), setup.target.root.string(), diagnostics);
  return setup;
}

}  // namespace magnetar::host
