#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Macros);

TEST_P(Macros, HaveSeveralExecutionPinsAndStateForEachUse) {
  blueprint("Main", sketch(R"(
    var seen int = 100
    begin_play
    > loop: for_loop; end = 4; body > both; completed > again
    both: sequence; 0 > first; 1 > second
    first: macro:every; n = 2; hit > say; miss > dash
    say: print $first.count
    dash: print '-'
    second: macro:every; hit > third
    third: print seen
    again: sequence; 0 > first.reset; 1 > first
    macro every
    with entries ["reset"]
    with exits ["hit", "miss"]
    with variables {"seen": "int"}
    param n int = 3
    result count int
    in: entry; reset > clear
    > set:seen seen + 1
    > branch; condition ~ seen % n == 0; true > out; false > out.miss
    clear: set:seen 1
    out: return; count ~ seen)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("- 2 - 100 4 2"));
}

TEST_P(Macros, LoopWaitNestAndTakeAnyTypeOrPlace) {
  asset("Tools", "library", sketch(R"(
    macro slowly
    with exits ["body", "done"]
    param items any
    result item any
    local count int
    in: entry
    > each: for_each; array < in.items; body > nap; completed > end
    nap: macro:pause
    > set:count count + 1; then > out
    end: print twice(count); then > out.done
    out: return; item < each.element
    macro pause
    with private true
    entry
    > delay; then > out
    out: return
    macro append
    param list any
    param value any
    entry
    > array_push; array ~ list; value ~ value; then > out
    out: return
    macro square
    with pure true
    param x float
    result result float
    x: get:x
    times: multiply; a < x; b < x
    return; result < times
    fn twice
    with pure true
    param n int
    result result int
    entry
    > return; result ~ n * 2
    fn nap
    result result int
    entry
    > delay
    > return; result ~ tick_count())"));
  blueprint("Main", sketch(R"(
    var words array<string> = ["a"]
    begin_play
    > macro:Tools.append; list ~ words; value = "b"
    > call:work
    > napped: call:Tools.nap
    > print $napped + $doubled
    doubled: call:Tools.twice; n = 50
    fn work
    local count int = 40
    entry
    > first: macro:Tools.slowly; items ~ words; body > say; done > second
    say: print concat($first.item, to_string(tick_count() + count))
    second: macro:Tools.slowly; items = [3]; body > show
    show: print; value < squared
    squared: macro:Tools.square; x < second.item)"));
  EXPECT_TRUE(play("Main.bp.json", 6)) << logged;
  EXPECT_EQ(printed, lines("a41 b42 4 9 2 104"));
}

TEST_P(Macros, AnErrorInOneNamesTheUseAndTheNode) {
  blueprint("Main", sketch(R"(
    var xs array<int>
    begin_play
    > use: macro:first
    macro first
    entry
    > say: print xs[0])"));
  EXPECT_FALSE(play());
  EXPECT_THAT(logged, HasSubstr("node 'use.say_value'"));
}

}  // namespace
}  // namespace magnetar::testing
