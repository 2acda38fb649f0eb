#pragma once

#include <any>
#include <cstdint>
#include <expected>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "magnetar/detail/declarations.hpp"
#include "magnetar/engine_context.hpp"
#include "magnetar/world.hpp"

namespace magnetar {

enum class Backend : std::uint8_t { vm, native };

struct GameOptions {
  // The C++ that graphs can reach, such as `libraries::standard()`.
  std::vector<Library> libraries;
  Backend backend = Backend::vm;
  // How many loop turns, backward wires and calls an activation may take. 0 is no limit.
  std::int64_t step_budget = 10'000'000;
  bool optimise = true;
  // Runs an `on_tick` for all instances at once where that gives the same results.
  bool vectorise = true;
  bool trace_events = false;
  RunMode mode = RunMode::headless;
  // Threads beside the game's. By default, as the user's settings say, or one less than the cores.
  std::optional<std::size_t> workers;
  // For subsystems, which find them by type.
  std::vector<std::any> subsystem_options;
  // Where the user's settings and plugins are. By default, `magnetar` in their config folder.
  std::filesystem::path config_folder;
  // Records where the time goes, from loading on, and writes it here when the game finishes.
  std::filesystem::path profile_file;

  // Where graphs keep their files and saved games. By default, a folder of the user's for this
  // game.
  std::filesystem::path save_folder;
  // What the node `game_arguments` gives.
  std::vector<std::string> arguments;
  // Each is given a line, without its end. By default they write to standard output and error.
  std::function<void(std::string_view)> print;
  std::function<void(std::string_view)> log;
};

// A loaded project, scene or blueprint, and its world. Only one thread at a time may use it.
class Game {
 public:
  // Null if anything is wrong, all of which has then been logged. Nothing has run yet.
  static std::unique_ptr<Game> load(const std::filesystem::path& path, GameOptions options);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game();

  World& world();
  EngineContext& context();

  // Runs `main` and `begin_play`.
  void start();
  void tick();
  // Runs `end_play`, shuts the subsystems down, and logs how often each error was repeated.
  void finish();

  // Writes the world to a file, with all that waits. See docs/saving.md. Both work only between
  // ticks, and their errors are ready to be shown.
  std::expected<void, std::string> save(const std::filesystem::path& file);
  // Replaces the world by a saved one, so that `start` has nothing left to do. After an error the
  // world is as it was. What no longer fits the project is logged.
  std::expected<void, std::string> load_save(const std::filesystem::path& file);

  // Every entity with its place in the world, its components and their properties, as JSON.
  [[nodiscard]] std::string snapshot();

  [[nodiscard]] double delta_time() const;
  // How much faster than the clock the game has asked to run.
  [[nodiscard]] double time_scale() const;

  // Whether anything ticks, or waits for what will come by itself.
  [[nodiscard]] bool is_busy() const;
  [[nodiscard]] bool wants_to_quit() const;
  [[nodiscard]] bool had_errors() const;
  // Alike for worlds that hold the same, whichever back end made them.
  [[nodiscard]] std::uint64_t world_hash() const;

  struct Parts;  // the engine's own

 private:
  explicit Game(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace magnetar
