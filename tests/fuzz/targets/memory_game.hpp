#pragma once

#include <memory>
#include <string>
#include <vector>

#include "fuzz/bundle.hpp"
#include "fuzz/target.hpp"
#include "magnetar/game.hpp"

namespace magnetar::testing::fuzz {

// Few, since each step may double a text.
inline constexpr std::int64_t step_budget = 100;

// The standard and sample nodes, without those that reach files, processes, the network, the
// environment or a clock. So a graph can do no harm, and does the same each time.
const std::vector<Library>& harmless_libraries();

// Compiles the files as a project, plays a few ticks, and sees that a save of those loads. Gives
// what it printed and logged, or else the first error. No file is read or written, and all calls
// share one catalogue, which takes longer to fill than most projects take to compile.
std::expected<std::string, std::string> play(const Bundle& files, bool optimise = true);

// A save that a game has just written must load.
void promise_that_a_save_loads(Game& game);

}  // namespace magnetar::testing::fuzz
