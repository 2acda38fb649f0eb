#pragma once

#include <string>

#include "support/on_every_backend.hpp"

namespace magnetar::testing::differential {

// All that can be seen of a project in one mode.
struct Story {
  // What it printed and logged, in order, and the world's hash after each tick.
  std::string text;
  // Empty unless it did not compile cleanly, crashed, leaked or hung.
  std::string accident;
};

// Plays the stage's project under several step budgets. That happens in a process of its own, so
// that a search survives a crash.
Story play(Stage& stage, Mode mode);

// Empty if there is none. Otherwise it quotes the first line that differs.
std::string difference(const Story& expected, const Story& actual);

}  // namespace magnetar::testing::differential
