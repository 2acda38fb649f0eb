#pragma once

#include <array>
#include <chrono>
#include <mutex>

#include "frame/frame.hpp"

namespace magnetar::player {

// Hands frames from the game's thread to the one that draws. There are three, so neither ever waits
// for the other, and a frame that is not drawn in time is passed over.
class FrameExchange {
 public:
  using Time = std::chrono::steady_clock::time_point;
  using Seconds = std::chrono::duration<double>;

  struct Showing {
    const frame::Frame* frame = nullptr;  // null before the first
    float moment = 1;
  };

  // For the game's thread: an empty frame to fill, and then to publish.
  frame::Frame& begin();
  void publish(Time now, Seconds until_next);

  // The newest, which stays as it is until the next call. It is shown moving from its `before` to
  // its `now` in the time until the next is due, so the picture is one tick behind the game.
  Showing take(Time now);

 private:
  struct Slot {
    frame::Frame frame;
    Time start;
    Seconds length{};
  };

  std::array<Slot, 3> slots_;
  Slot* filling_ = slots_.data();
  Slot* ready_ = &slots_[1];
  Slot* drawn_ = &slots_[2];
  Time next_due_;
  std::mutex mutex_;  // for `ready_` and `is_new_`
  bool is_new_ = false;
  bool has_taken_ = false;
};

}  // namespace magnetar::player
