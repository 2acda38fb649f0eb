#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "project/target.hpp"

namespace magnetar::host {

// The C++ in a project's `src/`, sorted and named from there.
struct ProjectSources {
  explicit ProjectSources(const std::filesystem::path& root);

  [[nodiscard]] bool has_cpp() const { return !headers.empty() || !sources.empty(); }
  // For a folder that has none of its own.
  [[nodiscard]] std::string cmake_lists() const;
  void warn_of_stray_declarations(Diagnostics& diagnostics) const;

  std::filesystem::path folder;
  std::vector<std::string> headers;
  std::vector<std::string> sources;
  bool has_cmake_lists = false;
};

}  // namespace magnetar::host
