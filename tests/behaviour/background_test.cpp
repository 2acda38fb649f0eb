#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Background);

void run_to_the_end(Stage& stage) {
  const std::unique_ptr<Game> game = stage.load();
  ASSERT_NE(game, nullptr) << stage.logged;
  for (game->start(); game->is_busy();) game->tick();
  game->finish();
}

TEST_P(Background, APureFunctionRunsOnCopiesOfItsArgumentsAndInstance) {
  asset("Note", "struct",
        R"("fields": {"text": {"type": "string", "default": "a default that is on the heap"}})");
  blueprint("Main", sketch(R"(
    var ending string = " and an ending that is on the heap"
    var total int
    begin_play
    > loop: for_loop; end = 20; body > split; completed > change
    split: fork; started > work
    work: background:grow; words = ["a word that is on the heap"]; n ~ 1000 + $loop.index
    > set:total total + $work.length + array_length($work.words)
    > counter_add; counter = "done"
    change: set:ending ''
    > wait_until; condition ~ counter_get('done') == 20
    > print total
    fn grow
    with pure true
    param words array<string>
    param n int
    result length int
    result words array<string>
    entry
    > for_loop; end ~ n; body > push; completed > done
    push: array_push; array ~ words; value ~ concat(($note).text, ending)
    note: make:Note
    done: return; length ~ string_length(words[1]); words ~ words)"));
  run_to_the_end(*this);
  EXPECT_EQ(logged, "");
  EXPECT_EQ(printed, fmt::format("{}\n", 20 * (63 + 1001) + 190));
}

TEST_P(Background, AnErrorEndsTheWaiterAndACancelledOneHearsNothing) {
  options.step_budget = 1000;
  asset("Sums", "library", sketch(R"(
    fn spin
    with pure true
    param n int
    result result int
    entry
    > loop: for_loop; end ~ n; completed > done
    done: return; result ~ n / 0)"));
  blueprint("Main", sketch(R"(
    begin_play
    > call:Work; n = 1
    > cancel:Work
    > call:Work; n = 5000
    > call:Work; n = 2
    work: event:Work; params : {"n": "int"}
    > background:Sums.spin; n < work.n
    > print $work.n)"));
  run_to_the_end(*this);
  EXPECT_EQ(printed, lines("2"));
  EXPECT_THAT(logged, HasSubstr("Sums.library.json"));
  EXPECT_THAT(logged, HasSubstr("node 'loop': the budget of 1000 steps is used up"));
  EXPECT_THAT(logged, HasSubstr("division by zero"));
}

TEST_P(Background, ChannelsKeepTheirOrderAndType) {
  blueprint("Main", sketch(R"(
    var got int
    main
    > take: channel_receive; channel = "c"; timeout = 0.05; timed_out > late
    > set:got; value < take.value
    > print got * 10 + tick_count(); then > take
    late: print -tick_count()
    > channel_send; channel = "c"; value = "text"
    > channel_clear; channel = "c"
    > channel_send; channel = "c"; value = 1.5
    > wrong: channel_send; channel = "c"; value = true
    begin_play
    > loop: for_loop; first = 1; end = 6; body > send; completed > count
    send: channel_send; channel = "c"; value < loop.index
    count: print channel_length('c'))"));
  run_to_the_end(*this);
  EXPECT_EQ(printed, lines("5 11 21 31 41 51 -4"));
  EXPECT_THAT(logged, HasSubstr("node 'wrong': the channel 'c' holds float, not bool"));
}

TEST_P(Background, ALockGoesRoundInTurnAndOutlastsNoHolder) {
  blueprint("Main", sketch(R"(
    begin_play
    > loop: for_loop; end = 4; body > start; completed > old
    start: call:Use; n < loop.index
    old: counter_set; counter = "n"; value = 5
    > sum: counter_add; counter = "n"; amount = 2
    > print $old.previous + $sum + counter_get('n')
    > print is_locked('door')
    > mine: unlock; name = "door"
    use: event:Use; params : {"n": "int"}
    > take: lock; name = "door"; timeout ~ select($use.n == 1, 0.01, 0.0); timed_out > late
    > print $use.n * 100 + tick_count()
    > delay; seconds = 0.03
    > switch; value < use.n; 0 > first; 2 > twice
    first: do_once
    > unlock; name = "door"; then > take
    twice: lock; name = "door"
    late: print 'late')"));
  run_to_the_end(*this);
  EXPECT_EQ(printed, lines("0 14 true late 202 305 8"));
  EXPECT_THAT(logged, HasSubstr("node 'mine': this activation does not hold the lock 'door'"));
  EXPECT_THAT(logged, HasSubstr("node 'twice': this activation holds the lock 'door' already"));
}

}  // namespace
}  // namespace magnetar::testing
