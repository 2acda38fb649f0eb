#pragma once

#include <filesystem>
#include <string>

namespace magnetar::host {

// Whether a path in a manifest, taken from the plugin's folder, stays within that.
inline bool is_path_within(const std::string& text) {
  const std::filesystem::path path = std::filesystem::path(text).lexically_normal();
  return !path.empty() && !path.is_absolute() && *path.begin() != ".." && !text.contains('\0');
}

}  // namespace magnetar::host
