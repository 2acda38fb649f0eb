#pragma once

#include <span>
#include <string>

#include "blueprint/vectorize/vectorize.hpp"
#include "support/on_every_backend.hpp"

namespace magnetar::testing::differential {

struct Trial {
  std::int64_t step_budget;
  int ticks;
};
// Enough for most programs, too little for many, and enough to reach the depth limit.
inline constexpr Trial usual_trials[] = {{100, 14}, {5, 14}, {1100, 1}};
inline constexpr Trial crowd_trials[] = {{1000, 12}, {3, 3}};

// How a game is run. None of this may show in its story.
struct Way {
  Mode mode = every_mode[0];
  bool vectorise = false;
  std::size_t workers = 1;

  [[nodiscard]] std::string name() const;
};

// All that can be seen of a project in one way.
struct Story {
  // What it printed and logged, in order, and after each tick the world's hash and which watched
  // components were marked.
  std::string text;
  // Empty unless it did not compile cleanly, crashed, leaked or hung.
  std::string accident;
  // Of its first trial. This alone may differ between ways.
  vectorize::Statistics statistics;
};

// Plays the stage's project once for each trial. That happens in a process of its own, so
// that a search survives a crash.
Story play(Stage& stage, const Way& way = {}, std::span<const Trial> trials = usual_trials);

// Empty if there is none. Otherwise it quotes the first line that differs.
std::string difference(const Story& expected, const Story& actual);

}  // namespace magnetar::testing::differential
