#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "magnetar/game.hpp"

namespace magnetar {

struct GameThreadOptions {
  // Whether it waits for the clock, or ticks as fast as it can.
  bool keeps_time = true;
  bool starts_paused = false;
  double time_scale = 1;
  // Asked on the thread before each tick. With false, or when the game quits, the thread ends.
  std::function<bool(Game&)> goes_on;
};

// Ticks a started game on a thread of its own, at its fixed rate. Until that has ended, other
// threads reach the game only through `post`. Any thread may call these, but only one `join`.
class GameThread {
 public:
  GameThread(Game& game, GameThreadOptions options);
  GameThread(const GameThread&) = delete;
  GameThread& operator=(const GameThread&) = delete;
  // Stops it.
  ~GameThread();

  // No tick runs at all, which is not the game's own pause.
  void set_paused(bool paused);
  // Pauses it, after so many more ticks. They do not wait for the clock.
  void step(std::int64_t ticks = 1);
  // How much faster than the clock it ticks. A tick's length stays, and so do all results. Throws
  // unless the scale is above 0.
  void set_time_scale(double scale);
  // Runs it between two ticks, paused or not, in order with the steps.
  // If the thread ends first, it never runs.
  void post(std::function<void(Game&)> action);

  // Has the thread end after the tick that is running.
  void stop();
  // If so, `join` will not wait.
  [[nodiscard]] bool has_ended() const;
  // Waits for it to end, and throws what ended it, if anything did.
  void join();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace magnetar
