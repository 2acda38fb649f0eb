#pragma once

#include <cstdint>
#include <expected>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "magnetar/detail/declarations.hpp"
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
  bool trace_events = false;
  // Where graphs keep their files and saved games. By default, a folder of the user's for this
  // game.
  std::filesystem::path save_folder;
  // What the node `game_arguments` gives.
  std::vector<std::string> arguments;
  // Each is given a line, without its end. By default they write to standard output and error.
  std::function<void(std::string_view)> print;
  std::function<void(std::string_view)> log;
};

// A loaded project, scene or blueprint, and its world. It belongs to one thread.
class Game {
 public:
  // Null if anything is wrong, all of which has then been logged. Nothing has run yet.
  static std::unique_ptr<Game> load(const std::filesystem::path& path, GameOptions options);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game();

  World& world();

  // Runs `main` and `begin_play`.
  void start();
  void tick();
  // Runs `end_play`, and logs how often each error was repeated.
  void finish();

  // Writes the world to a file, with all that waits. See docs/saving.md. Both work only between
  // ticks, and their errors are ready to be shown.
  std::expected<void, std::string> save(const std::filesystem::path& file);
  // Replaces the world by a saved one, so that `start` has nothing left to do. After an error the
  // world is as it was. What no longer fits the project is logged.
  std::expected<void, std::string> load_save(const std::filesystem::path& file);

  [[nodiscard]] double delta_time() const;
  // Whether anything ticks, or waits for what will come by itself.
  [[nodiscard]] bool is_busy() const;
  [[nodiscard]] bool wants_to_quit() const;
  [[nodiscard]] bool had_errors() const;
  // Alike for worlds that hold the same, whichever back end made them.
  [[nodiscard]] std::uint64_t world_hash() const;

 private:
  struct Parts;
  explicit Game(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace magnetar
