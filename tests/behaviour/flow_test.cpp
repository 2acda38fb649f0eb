#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(Flow);

TEST_P(Flow, ForLoopsCountEitherWayAndNeverWrap) {
  std::string text = R"(
    begin_play
    > call:count; first = 3; end = 0; step = -1
    > call:count; first = 0; end = 5; step = 2
    > call:count; first = 5; end = 5; step = 1
    > call:count; first = 0; end = 5; step = -1
    > call:count; first = 9223372036854775805; end = 9223372036854775807; step = 5
    > call:count; first = -9223372036854775808; end = 9223372036854775807; step = 9223372036854775807
    > call:count; first = 9223372036854775807; end = -9223372036854775808; step = -9223372036854775808
    > fixed: for_loop; first = -9223372036854775806; end = -9223372036854775808; step = -3; body > say
    say: print $fixed.index
    fn count
    param first int
    param end int
    param step int
    entry
    > loop: for_loop; first ~ first; end ~ end; step ~ step; body > say; completed > done
    say: print $loop.index
    done: print '|')";
  blueprint("Main", sketch(text));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("3 2 1 | 0 2 4 | | | 9223372036854775805 | -9223372036854775808 -1 "
                           "9223372036854775806 | 9223372036854775807 -1 | -9223372036854775806"));
}

TEST_P(Flow, LoopsReadTheirInputsWhenTheTableSays) {
  blueprint("Main", sketch(R"(
    var n int = 3
    var by int = 1
    var xs array<int> = [1, 2]
    begin_play
    > counted: for_loop; end ~ n; step ~ by; body > grow; completed > each
    grow: set:n n + 1
    > set:by 50
    > print $counted.index
    each: for_each; array ~ xs; body > push; completed > until
    push: array_push; array ~ xs; value < each.element
    > array_set; array ~ xs; index = 1; value = 9
    > print $each.element * 10 + $each.index
    until: while_loop; condition ~ n > 4; body > shrink; completed > done
    shrink: set:n n - 1
    > print n
    done: print array_length(xs))"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("0 1 2 10 21 5 4 4"));
}

TEST_P(Flow, OutputsAreDefaultsAndThenKeepTheirLastValuesForOneActivation) {
  blueprint("Main", sketch(R"(
    on_tick
    > print $loop.index + array_length($each.element)
    > loop: for_loop; first = 2; end = 9; step = 3; completed > each
    each: for_each; array = [[1], [2, 3]]; completed > after
    after: print $loop.index
    > print $each.element[1] + $each.index
    > outer: for_loop; first = 2; end = -1; step = -1; body > inner
    inner: for_loop; first = 10; end ~ 10 + $outer.index; completed > last
    last: print $inner.index)"));
  EXPECT_TRUE(play("Main.bp.json", 2)) << logged;
  EXPECT_EQ(printed, lines("0 8 4 11 10 10 0 8 4 11 10 10"));
}

TEST_P(Flow, BreakLeavesInnerLoopsAndSequencesAtOnce) {
  blueprint("Main", sketch(R"(
    begin_play
    > all: sequence; 0 > outer; 1 > forever; 2 > end
    outer: for_each; array = [10, 20, 30]; body > inner; completed > left
    inner: for_loop; end = 2; body > steps; completed > row
    steps: sequence; 0 > test; 1 > say
    test: branch; condition ~ $outer.element + $inner.index == 21; true > outer.break
    say: print $outer.element + $inner.index
    row: print 'row'
    left: print $outer.element
    forever: while_loop; condition = true; body > forever.break; completed > out
    out: print 'out'
    end: print 'end')"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("10 11 row 20 20 out end"));
}

TEST_P(Flow, ASharedTailGoesOnWhereItCameFrom) {
  blueprint("Main", sketch(R"(
    var n int
    begin_play
    > all: sequence; 10 > tail; 2 > loop; 0 > tail; 9 > mark
    loop: for_loop; end = 2; body > tail; completed > tail
    mark: print 'mark'
    tail: set:n n + 1
    > parts: sequence; 0 > nested; 1 > say
    nested: for_loop; end = 1; body > say
    say: print n)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("1 1 2 2 3 3 4 4 mark 5 5"));
}

TEST_P(Flow, AWireMayLeadBackIntoAFinishedLoopOrSequence) {
  blueprint("Main", sketch(R"(
    var n int
    begin_play
    > round: sequence; 0 > more; 1 > loop
    more: set:n n + 1
    loop: for_loop; end ~ n; body > say; completed > test
    say: print n * 10 + $loop.index
    test: branch; condition ~ n < 2; true > round; false > middle
    top: print 'top'
    > middle: set:n n + 1
    > branch; condition ~ n < 5; true > top)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("10 20 21 top top"));
}

TEST_P(Flow, NodeStateIsPerInstanceAndAnyEventDrivesIt) {
  blueprint("Gate", sketch(R"(
    var name string
    begin_play; then > once
    on_tick
    > turns: flip_flop; a > once; b > rearm
    once: do_once
    > print concat(name, to_string(tick_count()))
    rearm: sequence; 0 > once.reset; 1 > helper
    helper: call:first_time
    fn first_time
    entry
    > once: do_once
    > print name)"));
  folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {
    "a": {"components": {"Gate": {"name": "a"}}}, "b": {"components": {"Gate": {"name": "b"}}}}})");
  EXPECT_TRUE(play("Main.scene.json", 5)) << logged;
  EXPECT_EQ(printed, lines("a0 b0 a b a3 b3 a5 b5"));
}

}  // namespace
}  // namespace magnetar::testing
