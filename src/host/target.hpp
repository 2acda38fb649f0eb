#pragma once

#include <filesystem>

#include <string>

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

}  // namespace magnetar::host
