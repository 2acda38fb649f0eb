#pragma once

#include <pthread.h>

#include <functional>
#include <optional>

namespace magnetar {

// A thread whose stack is no smaller than the main thread's may grow. That of a `std::thread` is
// small when the limit is lifted.
class LargeThread {
 public:
  // `run` must not throw.
  explicit LargeThread(std::function<void()> run);
  LargeThread(const LargeThread&) = delete;
  LargeThread& operator=(const LargeThread&) = delete;
  ~LargeThread() { join(); }

  void join();

 private:
  std::function<void()> run_;
  std::optional<pthread_t> handle_;
};

}  // namespace magnetar
