#pragma once

#include <mutex>
#include <optional>

#include "blueprint/runtime/runtime.hpp"
#include "blueprint/runtime/saves/saved_games.hpp"
#include "core/profiler.hpp"
#include "engine/shared_context.hpp"
#include "engine/tick_loop.hpp"
#include "game/content.hpp"
#include "magnetar/game.hpp"

namespace magnetar {

// What a game is made of. Each part may use those above it, and so goes before them.
struct Game::Parts {
  // Runs the start-up tasks, in game_startup.cpp, and otherwise does as `Game::load` says. With
  // `found`, what is wrong goes there instead of to the log.
  static std::unique_ptr<Game> load(std::unique_ptr<game::Content> content, GameOptions options,
                                    std::vector<Diagnostic>* found = nullptr);

  static Parts& of(Game& game) { return *game.parts_; }

  void log(const Diagnostic& diagnostic) const;
  // One that has no classes yet, for the world.
  [[nodiscard]] std::unique_ptr<runtime::Runtime> make_runtime() const;

  GameOptions options;
  std::optional<ProfileRecording> recording;
  // If there is one, it gets diagnostics in place of the log.
  std::function<void(const Diagnostic&)> report;
  mutable std::mutex log_mutex;
  Diagnostics diagnostics;
  std::unique_ptr<game::Content> content;
  std::unique_ptr<Workers> workers;
  SharedContext context;
  std::unique_ptr<GameWorld> world;
  std::unique_ptr<runtime::Runtime> runtime;
  std::unique_ptr<TickLoop> loop;
  std::unique_ptr<runtime::SavedGames> saved_games;
  bool is_advancing = false;
  bool has_started = false;
  bool is_from_save = false;
  bool has_lost_profile = false;

 private:
  bool start_up();
  void open_log();
  bool load_content();
  void make_world(Catalogue& catalogue);
  void fill_context();
};

}  // namespace magnetar
