#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "engine/permissions.hpp"
#include "json/value.hpp"
#include "magnetar/engine_context.hpp"
#include "project/target.hpp"

namespace magnetar::host {

inline constexpr const char* user_settings_file = "settings.toml";
inline constexpr const char* only_build_target = "linux-x86_64";

struct Settings {
  struct Plugin {
    std::string name;
    Location where;  // that enables it
  };

  // The user's settings may give these, and the project's come on top.
  WindowSettings window;
  std::vector<Plugin> plugins;
  // The user's alone.
  std::optional<std::size_t> workers;

  // The project's alone, since they decide what a game does.
  std::string name;
  int screen_width = WindowSettings().width;
  int screen_height = WindowSettings().height;
  std::string version;
  std::string engine_version;
  std::string build_target = only_build_target;
  std::string start_scene;
  double tick_rate = 60;
  std::uint64_t seed = 0;
  Permissions permissions;
  std::vector<json::Value> tables;  // any others, which subsystems may claim
  // What an untrusted project has asked for in vain, as phrases such as "run any program".
  std::vector<std::string> withheld;
};

// `magnetar` in the user's config folder. Empty if they have no home.
std::filesystem::path default_config_folder();

// What is wrong with it is only warned of, since it is no fault of the project.
Settings read_user_settings(const std::filesystem::path& config_folder, Diagnostics& diagnostics);
void read_project_settings(const Target& target, Settings& settings, Diagnostics& diagnostics);

// For a key of the project file that nothing has claimed.
void warn_of_unknown_setting(const Location& where, std::string_view key,
                             std::vector<std::string> tables, Diagnostics& diagnostics);

}  // namespace magnetar::host
