#pragma once

#include <atomic>
#include <cstddef>

#include "live/game_end.hpp"
#include "live/shared/memory.hpp"

namespace magnetar::live {

// While it exists, a fatal signal, an uncaught exception or a call of `exit` fills in the black
// box. A process has one at most.
class CrashRecorder {
 public:
  // A dying process gives `unsent` a moment to reach 0, since its last lines often say why.
  CrashRecorder(Board& board, const std::atomic<std::size_t>& unsent);
  CrashRecorder(const CrashRecorder&) = delete;
  CrashRecorder& operator=(const CrashRecorder&) = delete;
  ~CrashRecorder();

  static void guard_this_thread(GameEnd::Locate locate, const void* data);
  // Has the game's thread record where it is, and end the process.
  static void report_memory_cap();
};

}  // namespace magnetar::live
