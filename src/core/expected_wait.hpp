#pragma once

#include <atomic>

namespace magnetar {

// While one exists the game is waiting for a tool, such as a compiler or an importer, which may
// take any time. Whoever watches for a hang makes allowance for that.
class ExpectedWait {
 public:
  ExpectedWait() { ++count; }
  ExpectedWait(const ExpectedWait&) = delete;
  ExpectedWait& operator=(const ExpectedWait&) = delete;
  ~ExpectedWait() { --count; }

  static bool is_any() { return count != 0; }

 private:
  static inline std::atomic<int> count = 0;
};

}  // namespace magnetar
