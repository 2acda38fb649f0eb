// The instances that a kernel leaves to the back end.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "blueprint/vectorize/crowd.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(HandOvers);

std::string numbered(std::size_t i) { return fmt::format(R"("Bot": {{"n": {}}})", i); }

// Each knows the one after it.
std::string linked(std::size_t i) {
  return fmt::format(R"("Bot": {{"n": {}, "next": "e{}"}})", i, (i + 1) % 100);
}

TEST_P(HandOvers, WhatStaysWithinAnInstanceComesAfterwardsInOrder) {
  blueprint("Bot", sketch(R"(
    var n int
    var age int
    on_tick
    > set:age age + 1
    > branch; condition ~ n % 40 == age; true > call
    call: call:retire
    event:retire
    > print concat(to_string(n), concat('@', to_string(age)))
    > destroy)"));
  scene(crowd(100, numbered));
  const vectorize::Statistics statistics = play_both_ways(*this, 2);
  EXPECT_EQ(printed, lines("1@1 41@1 81@1 2@2 42@2 82@2"));
  EXPECT_EQ(statistics.vectorised, 97 + 94);
  EXPECT_EQ(statistics.handed_over, 6);
  EXPECT_EQ(statistics.in_turn, 0);
}

TEST_P(HandOvers, WhatReachesOtherInstancesHappensInItsTurn) {
  blueprint("Bot", sketch(R"(
    var n int
    var next entity
    var charge int
    theirs: get:Bot.charge; target ~ next
    on_tick
    > set:charge charge * 2 + 1
    > branch; condition ~ n == 31 or n == 40 or n == 99; true > give; false > other
    give: print $theirs
    > set:Bot.charge 10; target ~ next
    other: branch; condition ~ n == 60; true > kill; false > last
    kill: destroy; target ~ next
    last: branch; condition ~ n == 61 or charge == 21; true > say
    say: print n)"));
  scene(crowd(100, linked));
  const vectorize::Statistics statistics = play_both_ways(*this, 1);
  // The first has ticked by the time that the last looks at it, and 61 never does.
  EXPECT_EQ(printed, lines("0 32 0 41 1"));
  EXPECT_EQ(statistics.in_turn, 6);
  EXPECT_EQ(statistics.vectorised, 93);
}

TEST_P(HandOvers, AChildIsDestroyedBeforeItsTurn) {
  blueprint("Bot", sketch(R"(
    var n int
    var age int
    on_tick
    > set:age age + 1
    > branch; condition ~ n == 20; true > die
    die: destroy
    end_play
    > branch; condition ~ tick_count() == 1; true > say
    say: print age)"));
  scene(crowd(50, numbered));
  play_both_ways(*this, 2, [](World& world) {
    for (const char* child : {"e3", "e45"})
      world.set_parent(world.find(child), world.find("e20")).value();
  });
  EXPECT_EQ(printed, lines("1 1 0"));
}

TEST_P(HandOvers, AnEventWakesThoseWhoWaitForItInTime) {
  blueprint("Bot", sketch(R"(
    var n int
    var next entity
    var charge int
    begin_play
    > branch; condition ~ n == 50; true > listen
    listen: wait:Bot.ring; target ~ find_by_name('e7')
    > set:charge 100
    on_tick
    > set:charge charge * 2 + 1
    > branch; condition ~ n == 7; true > call
    call: call:ring
    event:ring
    end_play
    > branch; condition ~ n == 50; true > say
    say: print charge)"));
  scene(crowd(100, linked));
  EXPECT_EQ(play_both_ways(*this, 1).in_turn, 1);
  EXPECT_EQ(printed, lines("201"));
}

TEST_P(HandOvers, ErrorsAndWarningsAreReportedAsEver) {
  blueprint("Bot", sketch(R"(
    var n int
    var share int
    level: get:Tank.level
    on_tick
    > set:share 600 / (n - 5)
    > set:Tank.level $level + floor_divide(share, n - 9))"));
  scene(crowd(60, [](std::size_t i) { return numbered(i) + (i == 33 ? "" : R"(, "Tank": {})"); }));
  EXPECT_EQ(play_both_ways(*this, 2).handed_over, 2 * 3);
  EXPECT_THAT(logged, HasSubstr("division by zero"));
  EXPECT_THAT(logged, HasSubstr("has no Tank"));
}

TEST_P(HandOvers, ABudgetThatMightNotDoLeavesTheTickToTheBackEnd) {
  blueprint("Bot", sketch(R"(
    var n int
    on_tick
    > for_loop; end = 8; body > add
    add: set:n n + 1)"));
  scene(crowd(20, numbered));
  options.step_budget = 5;
  EXPECT_EQ(play_both_ways(*this, 1).vectorised, 0);
  EXPECT_THAT(logged, HasSubstr("steps"));
  options.step_budget = 50;
  EXPECT_EQ(play_both_ways(*this, 1).vectorised, 20);
}

TEST_P(HandOvers, AKernelRestsWhileMostAreHandedOverAndThenComesBack) {
  blueprint("Bot", sketch(R"(
    var n int
    var name string
    on_tick
    > set:n n + 1
    > branch; condition ~ tick_count() <= 20; true > name
    name: set:name to_string(n))"));
  scene(crowd(20, numbered));
  const vectorize::Statistics statistics = play_both_ways(*this, 40);
  // It tries in the ticks 1, 2, 4, 7 and 12, and from 21 on it does all the work.
  EXPECT_EQ(statistics.handed_over, 5 * 20);
  EXPECT_EQ(statistics.vectorised, 20 * 20);
}

}  // namespace
}  // namespace magnetar::testing
