#pragma once

#include <filesystem>
#include <string>

#include "reflect/problem.hpp"

namespace magnetar {

inline constexpr const char* settings_file = "magnetar.toml";
inline constexpr const char* sources_folder = "src";
inline constexpr const char* plugins_folder = "plugins";
inline constexpr const char* plugin_manifest_file = "plugin.json";

// A file or folder that a user named, and the project that it belongs to.
struct Target {
  std::filesystem::path root;
  std::string within;  // its path from the root; empty for the root itself
  bool is_folder = false;
  bool has_settings = false;  // without them, the root is only the file's own folder
  // Otherwise its C++ and plugins are left out, and it is granted no permissions.
  bool is_trusted = true;

  [[nodiscard]] bool covers(const std::string& file) const;
  [[nodiscard]] bool has_subfolders() const { return has_settings || is_folder; }
  // For compiled code and cooked media. An untrusted project's lies outside it, since it may have
  // brought code of its own, or links to the user's files.
  [[nodiscard]] std::filesystem::path cache_folder() const;
  // A name for what the user's folders hold of it.
  [[nodiscard]] std::string key() const;
};

Outcome<Target> locate(const std::filesystem::path& path);

}  // namespace magnetar
