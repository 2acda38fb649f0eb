#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/diagnostics.hpp"
#include "engine/permissions.hpp"
#include "reflect/problem.hpp"

namespace magnetar::host {

inline constexpr const char* settings_file = "magnetar.toml";

// A file or folder that a user named, and the project that it belongs to.
struct Target {
  std::filesystem::path root;
  std::string within;  // its path from the root; empty for the root itself
  bool is_folder = false;
  bool has_settings = false;  // without them, the root is only the file's own folder

  [[nodiscard]] bool covers(const std::string& file) const;
  [[nodiscard]] bool has_subfolders() const { return has_settings || is_folder; }
  [[nodiscard]] std::filesystem::path cache_folder() const { return root / ".magnetar"; }
};

Outcome<Target> locate(const std::filesystem::path& path);

struct Settings {
  std::string name;
  std::string start_scene;
  double tick_rate = 60;
  std::uint64_t seed = 0;
  Permissions permissions;
};

Settings read_settings(const Target& target, Diagnostics& diagnostics);

}  // namespace magnetar::host
