#pragma once

#include <poll.h>

#include <atomic>
#include <mutex>
#include <string_view>

#include "live/system/inheritance.hpp"
#include "live/wire/stream.hpp"

namespace magnetar::live {

// The game's outbox, for any thread. A socket holds only a few hundred messages, so the rest queue
// here until the watchdog can write them.
class Sender {
 public:
  void send(std::string_view message) {
    constexpr std::size_t longest_backlog = 1 << 20;
    const std::scoped_lock lock(mutex_);
    outbox_.add(message);
    flush_down_to(longest_backlog);
  }
  void finish() {
    const std::scoped_lock lock(mutex_);
    flush_down_to(0);
  }
  // Gives false if another thread is sending.
  bool try_flush() {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock) flush_down_to(SIZE_MAX);
    return lock.owns_lock();
  }
  [[nodiscard]] const std::atomic<std::size_t>& unsent() const { return unsent_; }

 private:
  void flush_down_to(std::size_t backlog) {
    while (true) {
      outbox_.flush(inherited::socket);
      unsent_ = outbox_.backlog();
      if (outbox_.backlog() <= backlog) return;
      pollfd socket{inherited::socket, POLLOUT};
      ::poll(&socket, 1, -1);
    }
  }

  std::mutex mutex_;
  Outbox outbox_;
  std::atomic<std::size_t> unsent_ = 0;
};

}  // namespace magnetar::live
