#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Waits);

TEST_P(Waits, DelaysRoundUpToTicksAndResumeOldestFirst) {
  blueprint("Main", sketch(R"(
    var lengths array<float> = [0.05, 0, -1, "nan", 0.0501, 0.04, "inf"]
    begin_play
    > each: for_each; array ~ lengths; body > go
    go: fork; started > nap
    nap: delay; seconds < each.element
    > print tick_count() * 10 + $each.index
    on_tick
    > branch; condition ~ tick_count() == 3; true > ticked
    ticked: print 'tick')"));
  EXPECT_TRUE(play("Main.bp.json", 10)) << logged;
  EXPECT_EQ(printed, lines("11 12 13 30 35 tick 44"));
}

TEST_P(Waits, HoldLoopsSequencesAndRecursiveCallers) {
  blueprint("Main", sketch(R"(
    var words array<string> = ["a long word that is on the heap", "b"]
    begin_play
    > both: sequence; 0 > each; 1 > tail; 2 > deep
    each: for_each; array ~ words; body > tail
    tail: set:words; value = []
    > delay
    > print concat(to_string(tick_count()), $each.element)
    deep: call:sum; n = 3
    > print concat($deep.trail, to_string($deep.total))
    fn sum
    param n int
    result total int
    result trail string
    entry
    > branch; condition ~ n == 0; true > nap; false > inner
    nap: delay
    inner: call:sum; n ~ n - 1
    > set:n n * 10
    > delay
    > return; total ~ $inner.total + n; trail ~ concat($inner.trail, to_string(tick_count())))"));
  EXPECT_TRUE(play("Main.bp.json", 10)) << logged;
  EXPECT_EQ(printed, "1a long word that is on the heap\n2b\n3b\n56760\n");
}

TEST_P(Waits, EachStartsAFreshBudgetButKeepsItsDepth) {
  options.step_budget = 1500;
  blueprint("Main", sketch(R"(
    begin_play
    > outer: for_loop; end = 3; body > inner; completed > dive
    inner: for_loop; end = 1000; completed > nap
    nap: delay
    dive: call:down; n = 0
    fn down
    param n int
    entry
    > branch; condition ~ n == 600; true > nap; false > again
    nap: delay; then > again
    again: branch; condition ~ n >= 999; true > say; false > deeper
    say: print n; then > deeper
    deeper: call:down; n ~ n + 1)"));
  EXPECT_FALSE(play("Main.bp.json", 10));
  EXPECT_EQ(printed, lines("999"));
  EXPECT_THAT(logged, HasSubstr("node 'deeper': the call depth limit"));
}

TEST_P(Waits, AForkEndsAloneAndCannotRunAway) {
  blueprint("Main", sketch(R"(
    var xs array<int>
    begin_play
    > loop: for_loop; end = 2; body > split; completed > bomb
    split: fork; started > bad; then > nap
    bad: print xs[$loop.index]
    nap: delay
    > got: call:early
    > print $got
    bomb: fork; started > bomb
    fn early
    result result int
    local n int = 1
    entry
    > fork; started > change; then > done
    change: set:n 2
    > delay
    > print n; then > done
    done: return; result ~ n)"));
  EXPECT_FALSE(play("Main.bp.json", 5));
  EXPECT_EQ(printed, lines("1 2 1 2"));
  EXPECT_THAT(logged, HasSubstr("index 0 is out of range"));
  EXPECT_THAT(logged, HasSubstr("node 'bomb': the call depth limit"));
}

TEST_P(Waits, ATickIsIgnoredWhileItsLastWaitsUnlessThatIsAFork) {
  blueprint("Main", sketch(R"(
    on_tick
    > print tick_count()
    > fork; started > long; then > short
    long: delay; seconds = 100
    short: delay; seconds = 0.05)"));
  EXPECT_TRUE(play("Main.bp.json", 8)) << logged;
  EXPECT_EQ(printed, lines("1 4 7"));
}

TEST_P(Waits, WhatIsCancelledOrRestartedWhileItRunsGoesOnToItsNextWait) {
  blueprint("Main", sketch(R"(
    begin_play
    > call:Quit
    > call:Again; n = 0
    > call:Line; n = 1
    > call:Line; n = 2
    > cancel:Line
    > call:Line; n = 3
    event:Quit
    > cancel:Quit
    > print 'on'
    > delay
    > print 'never'
    again: event:Again; params : {"n": "int"}; overlap : "restart"
    > branch; condition ~ $again.n == 0; true > recur; false > nap
    recur: call:Again; n = 1; then > nap
    nap: delay
    > print $again.n
    line: event:Line; params : {"n": "int"}; overlap : "queue"
    > delay
    > print $line.n)"));
  EXPECT_TRUE(play("Main.bp.json", 5)) << logged;
  EXPECT_EQ(printed, lines("on 1 3"));
}

TEST_P(Waits, AQueueGoesOnAfterAnErrorOrALostCallee) {
  blueprint("Slow", sketch(R"(
    fn work
    entry
    > delay; seconds = 0.05)"));
  asset("Slow", "prefab", R"("components": {"Slow": {}})");
  blueprint("Main", sketch(R"(
    var other entity
    begin_play
    > made: spawn; prefab = "Slow"
    > set:other; value < made
    > each: for_loop; end = 3; body > send; completed > nap
    send: call:Job; n < each.index
    nap: delay
    > destroy; target ~ other
    job: event:Job; params : {"n": "int"}; overlap : "queue"
    > print $job.n * 100 + tick_count()
    > switch; value < job.n; 0 > work; 1 > rest
    work: call:Slow.work; target ~ other
    > print 'never'
    rest: delay; then > work)"));
  EXPECT_FALSE(play("Main.bp.json", 10));
  EXPECT_EQ(printed, lines("0 102 203"));
  EXPECT_THAT(logged, HasSubstr("invalid entity"));
}

TEST_P(Waits, RetriggerableDelayAndWaitUntil) {
  blueprint("Main", sketch(R"(
    var is_set bool
    begin_play
    > loop: for_loop; end = 3; body > poke
    poke: call:Poke; n < loop.index
    > wait_ticks; ticks = 2
    main
    > wait_until; condition = true
    > print 'now'
    > wait_until; condition ~ is_set; timeout = 0.05; timed_out > late
    late: print -tick_count()
    > wait_until; condition ~ is_set
    > print tick_count()
    poked: event:Poke; params : {"n": "int"}
    > retriggerable_delay; seconds = 0.05
    > set:is_set true
    > print $poked.n * 100 + tick_count())"));
  EXPECT_TRUE(play("Main.bp.json", 12)) << logged;
  EXPECT_EQ(printed, lines("now -3 207 7"));
}

TEST_P(Waits, TimersRepeatPauseAndEnd) {
  blueprint("Main", sketch(R"(
    begin_play
    > once: set_timer; seconds = 0.1; fired > rang
    > never: set_timer; seconds = 0.1; fired > rang
    > cancel_timer; timer < never.timer
    > beat: set_timer; seconds = 0.03; repeats = true; fired > count
    > delay
    > pause_timer; timer < once.timer
    > delay; seconds = 0.05
    > print timer_remaining($once.timer) * 60
    > print is_timer_active($once.timer) and not is_timer_active($never.timer)
    > pause_timer; timer < once.timer; paused = false
    rang: print concat('rang', to_string(tick_count()))
    count: print concat('beat', to_string(tick_count()))
    > branch; condition ~ tick_count() == 6; true > stop
    stop: cancel_timer; timer < beat.timer)"));
  const std::unique_ptr<Game> game = load();
  ASSERT_NE(game, nullptr) << logged;
  for (game->start(); game->is_busy() && game->world().tick_count() < 50;) game->tick();
  EXPECT_EQ(printed, lines("beat2 5 true beat4 beat6 rang9"));
  EXPECT_EQ(game->world().tick_count(), 9);
}

TEST_P(Waits, TweensAndTimelinesUpdateOnEachTick) {
  folder.write("magnetar.toml", "tick_rate = 4");
  blueprint("Main", sketch(R"(
    var spot vec3
    var ramp Curve = {"keys": [{"time": 0, "value": 0}, {"time": 1, "value": 8}]}
    begin_play
    > all: sequence; 0 > slide; 1 > move; 2 > play; 3 > back; 4 > round
    slide: tween; from = 2; to = 4; easing = "Linear"; update > slid; finished > rest
    slid: print $slide.value
    rest: print $slide.alpha * tick_count()
    move: tween; from = [0, 0, 0]; to = [1, 2, 3]; seconds = 0.5; update > put; finished > there
    put: set:spot; value < move.value
    there: print spot.z
    play: timeline; curve ~ ramp; markers = [["end", 1], ["b", 0.2], ["a", 0]]; update > played; marker > passed
    played: print $play.value
    passed: print $play.name
    back: timeline; curve ~ ramp; start = 0.6; rate = -1; update > rewound
    rewound: print round($back.time * 100)
    round: timeline; length = 0.5; loop = true; markers = [["lap", 0.5]]; marker > lap; finished > over
    lap: print tick_count()
    > do_n; n = 1; then > nothing
    nothing: print 'first'
    over: print 'never')"));
  EXPECT_TRUE(play("Main.bp.json", 17)) << logged;
  EXPECT_EQ(printed, lines("2.5 3 3.5 4 4 3 a b 2 4 6 end 8 35 10 0 15 first 17"));
}

TEST_P(Waits, ACallFromCppIsToldThatItWaits) {
  blueprint("Main", sketch(R"(
    fn maybe
    param waits bool
    result result int
    entry
    > branch; condition ~ waits; true > nap; false > done
    nap: delay
    > print 'later'; then > done
    done: return; result = 7)"));
  const std::unique_ptr<Game> game = load();
  ASSERT_NE(game, nullptr) << logged;
  World& world = game->world();
  const Entity main = world.find("Main");
  EXPECT_EQ(world.call(main, "Main.maybe", false), Called::finished);
  EXPECT_EQ(world.call<int>(main, "Main.maybe", false), 7);
  EXPECT_EQ(world.call(main, "Main.maybe", true), Called::waiting);
  EXPECT_THAT(world.call<int>(main, "Main.maybe", true).error(), HasSubstr("is waiting"));
  game->tick();
  EXPECT_EQ(printed, lines("later later"));
  EXPECT_FALSE(game->is_busy());
}

}  // namespace
}  // namespace magnetar::testing
