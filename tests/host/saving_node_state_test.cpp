#include <gmock/gmock.h>

#include "support/busy_game.hpp"
#include "support/paths.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(SavedNodeState);

// What nodes keep for themselves goes by names and numbers that the compiler and the nodes choose.
// The checked-in save, from tick 3 of this game, holds them to those.
TEST_P(SavedNodeState, OfFormat1GoesOnAsIfNeverStopped) {
  asset("Usable", "interface", R"("functions": {"use": {"params": {"n": "int"}}})");
  blueprint("Door", sketch(R"(
    with implements ["Usable"]
    fn use
    param n int
    entry
    > delay; seconds = 0.1
    > print n)"));
  blueprint("Gate", R"("extends": "Door")");
  blueprint("Main", sketch(R"(
    begin_play
    > sequence; 0 > a; 1 > b; 2 > c; 3 > d; 4 > e; 5 > f; 6 > door.toggle; 7 > turns; 8 > timer; 9 > tail; 10 > tail; 11 > last
    a: fork; started > slide
    b: fork; started > take
    c: fork; started > hold
    d: fork; started > hold
    e: fork; started > use
    f: fork; started > play
    slide: tween; from = 0; to = 6; seconds = 0.1; easing = "Linear"; update > slid
    slid: print round($slide.value)
    take: channel_receive; channel = "mail"
    > print $take.value
    hold: lock; name = "key"
    > delay; seconds = 0.08
    > print concat('held', to_string(tick_count()))
    use: call:Usable.use; n = 77
    play: timeline; markers = [["early", 0.01], ["late", 0.1]]; marker > passed
    passed: print $play.name
    door: gate; start_closed = true
    > print 'open'
    turns: multi_gate; 0 > count; 1 > second
    count: counter_add; counter = "n"; amount = 5
    second: print counter_get('n')
    timer: set_timer; seconds = 0.03; fired > rang
    > pause_timer; timer < timer.timer
    rang: print concat('rang', to_string(tick_count()))
    tail: macro:counted
    > print $tail.count
    last: channel_send; channel = "mail"; value = "letter"
    > pause_timer; timer < timer.timer; paused = false
    > sequence; 0 > door; 1 > turns
    macro counted
    with variables {"times": "int"}
    result count int
    entry
    > set:times times + 100
    > wait_until; timeout = 0.08; timed_out > out
    out: return; count ~ times)"));
  asset("Main", "scene",
        R"("entities": {"it": {"components": {"Door": {}, "Gate": {}, "Main": {}}}})");

  const std::unique_ptr<Game> game = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  game->start();
  run_ticks(*game, 3);
  printed.clear();
  run_ticks(*game, 12);
  const std::string expected = std::exchange(printed, {});
  const std::uint64_t hash = game->world_hash();
  for (const char* part : {"late", "held11", "77\n", "200\nopen\n5\n", "letter", "rang12"}) {
    EXPECT_THAT(expected, ::testing::HasSubstr(part));
  }

  ASSERT_TRUE(
      loads_from(*game, MAGNETAR_SOURCE_FOLDER "/tests/host/saves/format-1-nodes.save.json"));
  run_ticks(*game, 12);
  EXPECT_EQ(printed, expected);
  EXPECT_EQ(game->world_hash(), hash);
  EXPECT_EQ(logged, "");
}

}  // namespace
}  // namespace magnetar::testing
