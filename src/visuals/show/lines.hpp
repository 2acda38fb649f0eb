#pragma once

#include <cstdint>
#include <vector>

#include "frame/frame.hpp"

namespace magnetar::visuals {

// The debug lines that are still to be shown.
class Lines {
 public:
  static constexpr std::size_t most = 200'000;

  void add(const frame::Line& line, std::int64_t last_tick) {
    if (lines_.size() < most) lines_.push_back({line, last_tick});
  }
  void drop_before(std::int64_t tick) {
    std::erase_if(lines_, [&](const Kept& kept) { return kept.last_tick < tick; });
  }
  void clear() { lines_.clear(); }
  void publish(frame::Frame& frame) const {
    for (const Kept& kept : lines_) frame.lines.push_back(kept.line);
  }

 private:
  struct Kept {
    frame::Line line;
    std::int64_t last_tick;
  };

  std::vector<Kept> lines_;
};

}  // namespace magnetar::visuals
