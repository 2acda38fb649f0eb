#pragma once

// One run of a game from loading to its hash, as `magnetar run` and a shipped game both do it.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "input/options.hpp"
#include "magnetar/game.hpp"

namespace magnetar::playthrough {

class Display;

struct Request {
  GameOptions game;
  input::InputOptions input;
  std::optional<std::int64_t> ticks;
  std::optional<std::string> load_file;
  std::optional<std::string> save_file;
  std::optional<std::string> snapshot_file;
  std::optional<std::string> screenshot_file;  // only with a display
  double time_scale = 1;
  bool is_headless = false;
  bool prints_hash = false;
};

// Gives null if anything is wrong, which it has logged.
using Load = std::function<std::unique_ptr<Game>(GameOptions)>;

// Gives whether there was no error. `display` may be null.
bool run(const Request& request, const Load& load, Display* display);

// The steps of that, for one who ticks the game otherwise. They log their errors.

// With a display, the game is prepared to be seen.
GameOptions options_for(const Request& request, Display* display);
// Before the game starts.
bool load_any_save(Game& game, const Request& request);
// Which ends a run that has no window and no count of ticks.
bool has_replayed_all(Game& game);
// The save, snapshot and screenshot, before it finishes.
bool write_results(Game& game, const Request& request, Display* display);
void print_hash(std::uint64_t hash);

}  // namespace magnetar::playthrough
