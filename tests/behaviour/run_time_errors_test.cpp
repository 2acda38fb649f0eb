#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>
#include <utility>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

MAGNETAR_ON_EVERY_BACKEND(RunTimeErrors);

// The log without its hints.
std::string messages(const std::string& log) {
  std::string kept;
  std::istringstream stream(log);
  for (std::string line; std::getline(stream, line);) {
    if (!line.starts_with("  hint: ")) kept += line + '\n';
  }
  return kept;
}

TEST_P(RunTimeErrors, NameTheirPlaceAndEndOneActivation) {
  blueprint("Other", sketch("var n int"));
  blueprint("Main", sketch(R"(
    var xs array<int> = [1, 2]
    var nobody entity
    on_tick
    > print tick_count()
    > branch; condition ~ tick_count() == 1; true > read; false > b2
    b2: branch; condition ~ tick_count() == 2; true > write; false > b3
    b3: branch; condition ~ tick_count() == 3; true > null; false > b4
    b4: branch; condition ~ tick_count() == 4; true > missing; false > b5
    b5: branch; condition ~ tick_count() == 5; true > still; false > nothing
    read: call:peek; then > never
    write: array_set; array ~ xs; index = -1; then > never
    null: set:Other.n; target ~ nobody; then > never
    missing: set:Other.n; then > never
    still: for_loop; end = 1; step = 0; completed > never
    nothing: spawn; then > never
    never: print 'never'
    fn peek
    entry
    > say: print xs[2])"));
  EXPECT_FALSE(play("Main.bp.json", 6));
  EXPECT_EQ(printed, lines("1 2 3 4 5 6"));
  EXPECT_EQ(messages(logged),
            "Main.bp.json: error: graph 'peek', node 'say_value', pin 'index': index 2 is out of "
            "range: the array has 2 elements\n"
            "Main.bp.json: error: node 'write', pin 'index': index -1 is out of range: the array "
            "has 2 elements\n"
            "Main.bp.json: error: node 'null', pin 'target': invalid entity: it is null\n"
            "Main.bp.json: error: node 'missing', pin 'target': the entity has no Other component\n"
            "Main.bp.json: error: node 'still', pin 'step': the step is 0\n"
            "Main.bp.json: error: node 'nothing': no prefab is given\n");
}

TEST_P(RunTimeErrors, RepeatsAreCountedAndInputsComeBeforeEffects) {
  blueprint("Main", sketch(R"(
    var xs array<int>
    var zero int
    first: array_get; array ~ xs; index = 1
    second: array_get; array ~ xs; index = 2
    ratio: divide; a = 1; b ~ zero
    on_tick
    > print $ratio + $ratio
    > print $ratio
    > array_push; array ~ xs; value ~ $first + $second
    end_play
    > print array_length(xs))"));
  EXPECT_FALSE(play("Main.bp.json", 3));
  EXPECT_EQ(printed, lines("0 0 0 0 0 0 0"));
  EXPECT_EQ(messages(logged),
            "Main.bp.json: warning: node 'ratio', pin 'b': division by zero, which gives 0\n"
            "Main.bp.json: error: node 'first', pin 'index': index 1 is out of range: the array "
            "has 0 elements\n"
            "Main.bp.json: error: node 'first', pin 'index': this happened 3 times in all\n"
            "Main.bp.json: warning: node 'ratio', pin 'b': this happened 6 times in all\n");
}

TEST_P(RunTimeErrors, AnArgumentFailsEvenIfTheFunctionIgnoresIt) {
  blueprint("Main", sketch(R"(
    var xs array<int>
    begin_play
    > skip: call:ignore; n ~ xs[0]
    > print 'never'
    fn ignore
    param n int)"));
  EXPECT_FALSE(play());
  EXPECT_EQ(printed, "");
  EXPECT_THAT(logged, HasSubstr("node 'skip_n'"));
}

TEST_P(RunTimeErrors, AStepIsALoopTurnABackwardWireOrACall) {
  // 3 turns with a call each, 2 turns with an event each, 2 turns, and 2 backward wires.
  blueprint("Main", sketch(R"(
    var n int
    on_tick
    > set:n 0
    > counted: for_loop; end = 3; body > small; completed > each
    small: call:nothing
    each: for_each; array = [1, 2]; body > send; completed > until
    send: call:ping
    until: while_loop; condition ~ n < 2; body > more; completed > top
    more: set:n n + 1
    top: set:n n + 1
    > test: branch; condition ~ n < 5; true > top; false > done
    done: print 'done'
    event:ping
    end_play
    > print n
    fn nothing)"));
  options.step_budget = 14;
  EXPECT_TRUE(play("Main.bp.json", 2)) << logged;
  EXPECT_EQ(std::exchange(printed, ""), lines("done done 5"));
  const auto expect_stop = [&](int budget, const std::string& node, const char* n) {
    options.step_budget = budget;
    EXPECT_FALSE(play("Main.bp.json", 1));
    EXPECT_EQ(std::exchange(printed, ""), lines(n)) << budget;
    EXPECT_THAT(std::exchange(logged, ""),
                StartsWith("Main.bp.json: error: node '" + node + "': the budget"));
  };
  expect_stop(13, "test", "4");
  expect_stop(11, "until", "1");
  expect_stop(9, "send", "0");
  expect_stop(8, "each", "0");
  expect_stop(5, "small", "0");
  expect_stop(4, "counted", "0");
}

TEST_P(RunTimeErrors, TheBudgetIsTenMillionStepsUnlessLifted) {
  blueprint("Main", sketch(R"(
    on_tick
    > for_loop; end ~ 9999999 + tick_count(); completed > done
    done: print tick_count())"));
  EXPECT_FALSE(play("Main.bp.json", 2));
  options.step_budget = 0;
  EXPECT_TRUE(play("Main.bp.json", 2));
  EXPECT_EQ(printed, lines("1 1 2"));
}

TEST_P(RunTimeErrors, CallsNestAThousandDeepInlinedOrNot) {
  blueprint("Main", sketch(R"(
    on_tick
    > call:dive; left ~ 997 + tick_count()
    > print 'back'
    fn dive
    param left int
    entry
    > branch; condition ~ left > 0; true > deeper; false > bottom
    deeper: call:dive; left ~ left - 1
    bottom: call:leaf
    fn leaf
    entry
    > print 'leaf')"));
  EXPECT_FALSE(play("Main.bp.json", 3));
  EXPECT_EQ(printed, lines("leaf back"));
  EXPECT_EQ(
      messages(logged),
      "Main.bp.json: error: graph 'dive', node 'bottom': the call depth limit of 1000 is exceeded\n"
      "Main.bp.json: error: graph 'dive', node 'deeper': the call depth limit of 1000 is "
      "exceeded\n");
}

TEST_P(RunTimeErrors, OneInstancesErrorLeavesTheOthersTheirTickAndBudget) {
  options.step_budget = 5;
  blueprint("Worker", sketch(R"(
    var turns int
    on_tick
    > for_loop; end ~ turns; completed > done
    done: print turns)"));
  folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {
    "a": {"components": {"Worker": {"turns": 4}}}, "b": {"components": {"Worker": {"turns": 6}}},
    "c": {"components": {"Worker": {"turns": 5}}}}})");
  EXPECT_FALSE(play("Main.scene.json", 1));
  EXPECT_EQ(printed, lines("4 5"));
}

TEST_P(RunTimeErrors, AnErrorInACalledEventEndsOnlyThatActivation) {
  blueprint("Main", sketch(R"(
    var xs array<int>
    begin_play
    > call:fail
    > print 'after'
    event:fail
    > print xs[0]
    > print 'never')"));
  EXPECT_FALSE(play());
  EXPECT_EQ(printed, lines("after"));
}

TEST_P(RunTimeErrors, TheCallerOfAFailedEventKeepsItsOwnSelfButNotTheStepsSpent) {
  blueprint("Other", sketch(R"(
    var xs array<int>
    fn spend
    entry
    > loop: for_loop; end = 5; completed > bad
    bad: print xs[0])"));
  folder.write("Other.prefab.json", R"({"format": "prefab/1", "components": {"Other": {}}})");
  blueprint("Main", sketch(R"(
    var name string = "main"
    begin_play
    > me: set:name concat(name, to_string(self()))
    > call:visit
    > print name == concat('main', to_string(self()))
    > turns: for_loop; end = 10; body > say
    say: print $turns.index
    event:visit
    > other: spawn; prefab = "Other"
    > call:Other.spend; target < other)"));
  options.step_budget = 9;  // two calls and five turns leave two
  EXPECT_FALSE(play());
  EXPECT_EQ(printed, lines("true 0 1")) << logged;
}

}  // namespace
}  // namespace magnetar::testing
