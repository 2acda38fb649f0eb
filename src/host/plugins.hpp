#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "host/settings.hpp"
#include "magnetar/detail/declarations.hpp"

namespace magnetar::host {

// A project's plugins, loaded. Whatever has seen their declarations must go before this does.
class Plugins {
 public:
  // Those that the settings enable, and then the project's own `src/`, built if need be.
  static Plugins load(const Target& target, const Settings& settings,
                      const std::filesystem::path& config_folder, Diagnostics& diagnostics);

  [[nodiscard]] std::span<const Library> libraries() const { return libraries_; }

 private:
  std::vector<Library> libraries_;
};

}  // namespace magnetar::host
