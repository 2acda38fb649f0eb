#pragma once

#include <mutex>
#include <optional>

#include "blueprint/runtime/runtime.hpp"
#include "blueprint/runtime/saves/saved_games.hpp"
#include "blueprint/vectorize/vectorize.hpp"
#include "core/profiler.hpp"
#include "engine/shared_context.hpp"
#include "engine/tick_loop.hpp"
#include "host/project.hpp"
#include "magnetar/game.hpp"

namespace magnetar {

// What a game is made of. Each part may use those above it, and so goes before them.
struct Game::Parts {
  Parts(host::Target target, GameOptions game_options);

  // Runs the start-up tasks, in game_startup.cpp. Gives whether the game can run.
  bool start_up();
  void log(const Diagnostic& diagnostic) const;

  GameOptions options;
  std::optional<ProfileRecording> recording;
  std::mutex log_mutex;
  Diagnostics diagnostics;
  host::Setup setup;
  std::unique_ptr<Workers> workers;
  std::unique_ptr<host::Project> project;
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
  vectorize::FindCode find_kernel_;  // of a native build

  void open_log();
  bool load_project();
  void make_world();
  void fill_context();
  bool install_bytecode();
  bool install_native();
  template <class Class, class Install>
  bool install(const std::shared_ptr<const std::vector<Class>>& classes, const Install& install_in);
};

}  // namespace magnetar
