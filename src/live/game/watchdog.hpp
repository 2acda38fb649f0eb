#pragma once

#include <atomic>
#include <thread>

#include "live/game/sender.hpp"
#include "live/shared/memory.hpp"

namespace magnetar::live {

// Kills this process, and all that it has started.
[[noreturn]] void end_session();

// A thread that does what must go on whatever the game is doing. It holds the game to its memory
// cap, vouches for it while it waits, sends its backlog, and ends it when the controller has gone.
// It never allocates or waits for a lock, since a game that has hung may hold any.
class Watchdog {
 public:
  Watchdog(Board& board, Sender& sender);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  std::atomic<bool> is_game_idle = false;

 private:
  void run();
  void await_work();
  [[nodiscard]] std::size_t memory_in_use() const;

  Board& board_;
  Sender& sender_;
  std::size_t memory_cap_;
  Descriptor memory_figures_;
  std::atomic<bool> should_end_ = false;
  std::thread thread_;
};

}  // namespace magnetar::live
