#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(Functions);

TEST_P(Functions, ParametersResultsAndLocalsHaveDefaults) {
  blueprint("Main", sketch(R"(
    begin_play
    > loop: for_loop; end = 2; body > both; completed > none
    both: call:split
    > print $both.half * 10 + $both.rest
    none: call:split; n = -1
    > print $none.half * 10 + $none.rest
    fn split
    param n int = 7
    result half int
    result rest int = 5
    local seen array<int> = [1]
    entry
    > array_push; array ~ seen; value ~ n
    > print array_length(seen)
    > branch; condition ~ n >= 0; true > done
    done: return; half ~ n / 2; rest ~ n % 2)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("2 31 2 31 2 5"));
}

TEST_P(Functions, ArgumentsAndResultsAreCopies) {
  blueprint("Main", sketch(R"(
    var n int = 1
    var xs array<int> = [1]
    var text string = "a"
    begin_play
    > changed: call:change; count ~ n; list ~ xs; word ~ text
    > set:n 50
    > print $changed.result
    > print array_length(xs)
    > loop: for_loop; end = 3; body > swap
    swap: call:swapped; a ~ concat($swap.x, 'a'); b < swap.y
    > print concat(concat($swap.x, '/'), $swap.y)
    fn change
    param count int
    param list array<int>
    param word string
    result result int
    start: entry
    > set:n 2
    > set:text 'b'
    > array_set; array ~ xs; index = 0; value = 2
    > print count + list[0]
    > print word
    > set:count 7
    > array_push; array ~ list; value = 3
    > print count * 10 + $start.count
    > print array_length(list) * 10 + array_length($start.list)
    > return; result ~ n
    fn swapped
    param a string
    param b string
    result x string
    result y string
    entry
    > return; x ~ b; y ~ a)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("2 a 71 21 2 1 /a a/a a/aa"));
}

TEST_P(Functions, ANameIsALocalThenAParameterThenAVariable) {
  blueprint("Main", sketch(R"(
    var a int = 1
    var b int = 1
    var c int = 1
    begin_play
    > call:show; a = 2; b = 2
    > print a * 100 + b * 10 + c
    fn show
    param a int
    param b int
    local a int = 3
    entry
    > print a * 100 + b * 10 + c
    > set:a 4
    > set:b 4
    > set:c 4)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("321 114"));
}

TEST_P(Functions, EachCallHasItsOwnLoopsAndOutputs) {
  blueprint("Main", sketch(R"(
    begin_play
    > all: call:leaves; depth = 4
    > print $all.result
    > found: call:first_above; limit = 4
    > print $found.result
    fn leaves
    param depth int
    result result int = 1
    local total int
    entry
    > branch; condition ~ depth > 0; true > loop
    loop: for_loop; end = 3; body > inner; completed > done
    inner: call:leaves; depth ~ depth - 1
    > set:total total + $inner.result
    done: return; result ~ total
    fn first_above
    param limit int
    result result int
    entry
    > steps: sequence; 0 > each; 1 > never
    each: for_each; array = [3, 6, 9]; body > test
    test: branch; condition ~ $each.element > limit; true > done
    done: return; result < each.element
    never: print 'never')"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("81 6"));
}

TEST_P(Functions, CallingAnEventRunsItAndThenGoesOn) {
  options.trace_events = true;
  blueprint("Main", sketch(R"(
    on_tick
    > call:ring; times = 2
    > print 'back'
    bell: event:ring; params : {"times": "int", "sound": {"type": "string", "default": "ding"}}
    > print $bell.sound
    > branch; condition ~ $bell.times > 1; true > again
    again: call:ring; times ~ $bell.times - 1; sound = "dong"
    > print $bell.times)"));
  EXPECT_TRUE(play("Main.bp.json", 1)) << logged;
  EXPECT_EQ(printed, lines("ding dong 2 back"));
  EXPECT_EQ(logged, "tick 1: event Main.ring on entity 1\ntick 1: event Main.ring on entity 1\n");
}

}  // namespace
}  // namespace magnetar::testing
