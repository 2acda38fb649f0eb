#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "core/files.hpp"
#include "core/sha256.hpp"
#include "plugins/built_paths.hpp"
#include "support/on_every_backend.hpp"
#include "support/paths.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {

inline constexpr const char* example_folder = MAGNETAR_SOURCE_FOLDER "/examples/plugin";

// Three units of cloud give 1.5 litres after each of the 59 ticks before the delay ends. Then one
// unit is left, for the 90 ticks that three buckets take.
inline constexpr const char* example_output =
    "the barrel holds 88.5 litres\npouring 40 litres\npouring 40 litres\npouring 8.5 litres\n"
    "in all it rained 133.5 litres\n";

inline void copy_folder(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::create_directories(to);
  std::filesystem::copy(
      from, to,
      std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
}

inline void copy_example_assets(const std::filesystem::path& to) {
  std::filesystem::create_directories(to);
  for (const char* file : {"magnetar.toml", "Main.scene.json", "Gardener.bp.json"})
    std::filesystem::copy(std::filesystem::path(example_folder) / file, to);
}

inline void replace_in(const std::filesystem::path& file, std::string_view from,
                       std::string_view to) {
  std::string bytes = read_bytes(file).value();
  ASSERT_TRUE(bytes.contains(from)) << file << " lacks " << from;
  for (std::size_t at = 0; (at = bytes.find(from, at)) != std::string::npos; at += to.size())
    bytes.replace(at, from.size(), to);
  write_atomically(file, bytes).value();
}

// A copy of one of the plugins that this build makes.
struct InstalledPlugin {
  // `owner` is a project or a config folder.
  InstalledPlugin(const std::string& name, const std::filesystem::path& owner)
      : folder(owner / "plugins" / name),
        manifest(folder / "plugin.json"),
        library(folder / fmt::format("lib{}.so", name)) {
    copy_folder(std::filesystem::path(MAGNETAR_BUILT_PLUGINS) / name, folder);
  }

  // Each makes another build of it, whose manifest has the right hash.
  void rebuild_as(std::string_view bytes) const {
    replace_in(manifest, sha256(read_bytes(library).value()), sha256(bytes));
    write_atomically(library, bytes).value();
  }
  void patch(std::string_view from, std::string_view to) const {
    const std::string digest = sha256(read_bytes(library).value());
    replace_in(library, from, to);
    replace_in(manifest, digest, sha256(read_bytes(library).value()));
  }

  std::filesystem::path folder;
  std::filesystem::path manifest;
  std::filesystem::path library;
};

// A project that has both plugins, and enables the one that needs the other.
class PluginStage : public Stage {
 public:
  explicit PluginStage(Mode mode = every_mode[1]) : Stage(mode) {
    enable(R"("almanac")");
    blueprint("Main", sketch("begin_play\n> print edition()"));
  }

  void enable(std::string_view names) const {
    folder.write("magnetar.toml", fmt::format("plugins = [{}]\n", names));
  }
  // What is logged, by a game that must not load.
  std::string refusal() {
    logged.clear();
    EXPECT_EQ(load(), nullptr);
    return logged;
  }

  InstalledPlugin weather{"weather", folder.path()};
  InstalledPlugin almanac{"almanac", folder.path()};
};

}  // namespace magnetar::testing
