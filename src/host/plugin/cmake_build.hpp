#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "host/plugin/manifest.hpp"

namespace magnetar::host {

// Which of a plugin's two libraries.
enum class Part : bool { game, editor };

// Builds a plugin with the engine's CMake and Ninja.
class CMakeBuild {
 public:
  // `source` holds the CMakeLists.txt. The plugin may use the headers of the `enabled` ones.
  CMakeBuild(const std::filesystem::path& source, std::filesystem::path folder,
             std::span<const PluginManifest> enabled, Part part);

  // Changes whenever the same sources might give another plugin, wherever they are.
  static std::string tools();
  // A build folder that was made with other arguments cannot be used again.
  [[nodiscard]] std::span<const std::string> arguments() const { return arguments_; }
  // The folder in which the plugin's own is written.
  [[nodiscard]] std::filesystem::path output() const { return folder_ / "magnetar-output"; }

  // Gives whether it worked, and adds all that the tools said to `log`.
  bool run(std::string& log) const;
  // The files that it read, apart from its own, the engine's and the system's.
  [[nodiscard]] std::vector<std::filesystem::path> inputs(const std::filesystem::path& root) const;

 private:
  std::filesystem::path folder_;
  std::vector<std::string> arguments_;
};

}  // namespace magnetar::host
