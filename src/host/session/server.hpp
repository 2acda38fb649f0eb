#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "live/game_end.hpp"
#include "magnetar/game.hpp"

namespace magnetar::host {

// What only the program knows, since it chooses the subsystems. Any may be missing. All are called
// on the game's thread, and all but `input` between ticks.
struct ServerHooks {
  // Once it is loaded, and before it starts or takes over a world. False is an error, which ends
  // it.
  std::function<bool(Game&)> loaded;
  // Before each tick. With false the game ends.
  std::function<bool(Game&)> goes_on;
  // Before `end_play`. False is an error.
  std::function<bool(Game&)> ending;
  // Fills an empty frame. Gives whether it would look different later, even without a tick.
  std::function<bool(Game&, frame::Frame&)> describe;
  std::function<void(Game&, const live::Input&)> input;
  // These files have changed, come or gone. The index of media has been brought up to date.
  std::function<void(Game&, std::span<const std::string> files)> media_changed;
  double time_scale = 1;
  bool is_trusted = true;  // see `Target`
};

// Runs the game as a controller orders, on a thread of its own, until it has ended. With the native
// back end in the options, it starts as if told to `UseNative`. Gives whether there was no error.
bool serve(const std::filesystem::path& path, GameOptions options, live::GameEnd& link,
           const ServerHooks& hooks);

}  // namespace magnetar::host
