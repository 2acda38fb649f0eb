#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace magnetar::host {

// What went into the last build of a project's C++, and what came out. Paths are from the
// project's root, so that a project that has moved need not be built again.
struct BuildRecord {
  using Digests = std::map<std::string, std::string>;

  std::string setup;      // a digest of the tools, the enabled plugins and the names of the sources
  std::string arguments;  // and one of CMake's
  std::string plugin;     // its folder; empty if the build failed
  Digests files;

  // Nothing if it is missing or damaged.
  static std::optional<BuildRecord> read(const std::filesystem::path& file);
  // A record that cannot be written costs only time.
  void write(const std::filesystem::path& file) const;

  void note(const std::filesystem::path& root, const std::filesystem::path& file);
  [[nodiscard]] bool has_same_files(const std::filesystem::path& root) const;
  // Ninja goes by times, and so would miss a file that was replaced by an older one.
  [[nodiscard]] bool has_change_dated_before(const std::filesystem::path& root,
                                             std::filesystem::file_time_type time) const;
};

}  // namespace magnetar::host
