#pragma once

#include <expected>
#include <filesystem>
#include <string>

#include "game/game_thread.hpp"

namespace magnetar::playthrough {

// What shows a game. A server has none, and so links no renderer. Errors are ready to be shown.
class Display {
 public:
  template <class T>
  using Result = std::expected<T, std::string>;

  Display() = default;
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  virtual ~Display() = default;

  // For a game that may be seen, before it is loaded.
  virtual void prepare(GameOptions& options) = 0;
  // Gives false, after a warning, on a machine that has no screen.
  virtual Result<bool> open_window(Game& game) = 0;
  // Ticks the game on its own thread and draws it on this one, until it ends or the window closes.
  virtual Result<void> show(Game& game, GameThreadOptions options) = 0;
  virtual Result<void> write_screenshot(Game& game, const std::filesystem::path& file) = 0;
  // Before the game goes.
  virtual void close(Game& game) = 0;
};

}  // namespace magnetar::playthrough
