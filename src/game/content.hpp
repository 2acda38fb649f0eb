#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "blueprint/runtime/runtime.hpp"
#include "blueprint/runtime/saves/graph_notes.hpp"
#include "engine/media_index.hpp"
#include "engine/startup.hpp"
#include "magnetar/game.hpp"

namespace magnetar::game {

// What a project's settings decide for its game.
struct Rules {
  ProjectInfo project;
  double tick_rate = 60;
  std::uint64_t seed = 0;
  Permissions permissions;  // with the usual save folder
  std::filesystem::path cache_folder;
};

// What a game is loaded from: a project, or what `magnetar build` has made of one. It outlives the
// world. Its functions are called in this order.
class Content {
 public:
  struct Installed {
    const Plan* start = nullptr;
    runtime::NotesByGraph notes;
    std::vector<Value> subsystem_settings;
    const MediaIndex* media = nullptr;
  };

  Content() = default;
  Content(const Content&) = delete;
  Content& operator=(const Content&) = delete;
  virtual ~Content() = default;

  // What a message names if it is about no one file.
  [[nodiscard]] virtual const std::filesystem::path& folder() const = 0;
  // What has to run before `open`. One of them is named "settings", and `workers` comes after it.
  virtual std::vector<StartupTask> preparations(Diagnostics& diagnostics) = 0;
  [[nodiscard]] virtual std::optional<std::size_t> workers() const { return std::nullopt; }

  // Null after an error.
  virtual Catalogue* open(const GameOptions& options, Diagnostics& diagnostics) = 0;
  [[nodiscard]] virtual Rules rules() const = 0;
  // Gives the runtime its classes, and its world the scenes and prefabs. Nothing after an error.
  virtual std::optional<Installed> install(runtime::Runtime& runtime, const GameOptions& options,
                                           Diagnostics& diagnostics) = 0;
  // For a name in a saved game, which may be a former one.
  virtual AssetId find_asset(std::string_view kind, std::string_view name) = 0;
};

// Has `print` and `log` write to standard output and error, unless they are set.
void use_standard_streams(GameOptions& options);

// Whether a worker thread may need the class, and so `Runtime::install_again`.
bool works_in_background(std::span<const Request> requests);

}  // namespace magnetar::game
