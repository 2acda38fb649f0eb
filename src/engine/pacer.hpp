#pragma once

#include <chrono>

namespace magnetar {

// Says when ticks are due, so that they keep to a fixed rate however late each one wakes.
class Pacer {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // A game that falls further behind than this runs slow, instead of hurrying for ever.
  static constexpr std::chrono::milliseconds longest_catch_up{250};

  // Counts from now, as after a pause.
  void restart(Time now) { last_due_ = now; }
  // When the next is due, if each takes so many seconds.
  [[nodiscard]] Time due(double seconds) const {
    constexpr double longest = 1e6;
    const std::chrono::duration<double> length(seconds < longest ? seconds : longest);
    return last_due_ + std::chrono::round<Time::duration>(length);
  }
  void begin_tick(Time now, double seconds) {
    last_due_ = std::max(due(seconds), now - longest_catch_up);
  }

 private:
  Time last_due_;
};

}  // namespace magnetar
