#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(Values);

struct Check {
  const char* formula;
  const char* text;
};

// Each formula is worked out from variables, and again from locals, which the compiler can fold.
void expect_values(Stage& stage, std::initializer_list<const char*> declarations,
                   std::initializer_list<Check> checks) {
  std::string variables;
  std::string locals;
  for (const char* declaration : declarations) {
    variables += fmt::format("var {}\n", declaration);
    locals += fmt::format("local {}\n", declaration);
  }
  std::string prints;
  std::string expected;
  for (const auto& [formula, text] : checks) {
    prints += fmt::format("> print; value = \"{}\"\n> print {}\n", formula, formula);
    expected += fmt::format("{}\n{}\n", formula, text);
  }
  stage.blueprint("Main", sketch(variables + "begin_play\n" + prints + "> call:folded\n" +
                                 "fn folded\n" + locals + "entry\n" + prints));
  EXPECT_TRUE(stage.play()) << stage.logged;
  EXPECT_EQ(stage.printed, expected + expected);
}

TEST_P(Values, IntegersWrapAndTruncate) {
  expect_values(*this,
                {"most int = 9223372036854775807", "least int = -9223372036854775808",
                 "seven int = 7.0", "zero int", "minus int = -1"},
                {{"most + 1", "-9223372036854775808"},
                 {"least - 1", "9223372036854775807"},
                 {"most * 2", "-2"},
                 {"most + 1 > most", "false"},
                 {"-least", "-9223372036854775808"},
                 {"abs(least)", "-9223372036854775808"},
                 {"least / minus", "-9223372036854775808"},
                 {"least / -1", "-9223372036854775808"},
                 {"least % minus", "0"},
                 {"least / least", "1"},
                 {"most % least", "9223372036854775807"},
                 {"least == -9223372036854775808", "true"},
                 {"-seven / 2", "-3"},
                 {"seven / -2", "-3"},
                 {"-seven % 2", "-1"},
                 {"seven % -3", "1"},
                 {"-seven % 4 == 1", "false"},
                 {"least / 3", "-3074457345618258602"},
                 {"seven / zero", "0"},
                 {"seven % 0", "0"},
                 {"seven / 2.0", "3.5"},
                 {"seven / 2 * 2.0", "6"},
                 {"to_float(most)", "9223372036854776000"}});
  EXPECT_THAT(logged, ::testing::HasSubstr("warning"));
}

TEST_P(Values, FloatsFollowIeee754) {
  expect_values(*this,
                {"zero float", "one float = 1", R"(nan float = "nan")", "huge float = 1e300",
                 "tenth float = 0.1"},
                {{"one / zero", "inf"},
                 {"one / -zero", "-inf"},
                 {"zero / zero", "nan"},
                 {"one / (-zero + 0.0)", "inf"},
                 {"one / (zero * -1)", "-inf"},
                 {"nan == nan", "false"},
                 {"nan != nan", "true"},
                 {"nan < one", "false"},
                 {"nan >= one", "false"},
                 {"not nan <= one", "true"},
                 {"nan * 0", "nan"},
                 {"select(nan > one, 1, 2)", "2"},
                 {"select(not nan < one, 1, 2)", "1"},
                 {"min(nan, one)", "nan"},
                 {"min(one, nan)", "1"},
                 {"max(nan, one)", "nan"},
                 {"max(one, nan)", "1"},
                 {"1 / min(zero, -zero)", "inf"},
                 {"1 / max(-zero, zero)", "-inf"},
                 {"to_int(nan)", "0"},
                 {"to_int(huge)", "9223372036854775807"},
                 {"to_int(-huge)", "-9223372036854775808"},
                 {"to_int(-1.9 * one)", "-1"},
                 {"floor(-tenth)", "-1"},
                 {"floor(one + 0.5) / 2", "0.5"},
                 {"sqrt(-one)", "nan"},
                 {"-5.5 * one % 2", "-1.5"},
                 {"one % zero", "nan"},
                 {"huge * huge", "inf"},
                 {"tenth + 0.2", "0.30000000000000004"},
                 {"tenth * 10 - one", "0"},
                 {"one * 1e21", "1e+21"},
                 {"one * 1e20", "100000000000000000000"},
                 {"one * 1e-7", "1e-7"},
                 {"one * 1e-6", "0.000001"},
                 {"-zero", "0"},
                 {"sin(zero) + cos(zero)", "1"}});
  EXPECT_EQ(logged, "");
}

TEST_P(Values, VectorsRoundTo32BitsAtEachStep) {
  expect_values(*this,
                {"tenth float = 0.1", "v vec3 = [1, 2, 3]", "edge vec3 = [16777216, 0, 0]",
                 "odd int = 16777217", "c color = [0.25, 0.5, 1, 1]", "p vec2 = [3, -4]", "q quat",
                 "t transform"},
                {{"make_vec3(tenth, 0, 0).x", "0.10000000149011612"},
                 {"(v * tenth).z", "0.30000001192092896"},
                 {"(tenth * v).y", "0.20000000298023224"},
                 {"(edge + 1 + 1).x", "16777216"},
                 {"edge.x + 1 + 1", "16777218"},
                 {"(v * odd).x", "16777216"},
                 {"(v / 3).x", "0.3333333432674408"},
                 {"(v * 1e39).x", "inf"},
                 {"(v / 0).x", "inf"},
                 {"(1 - v).z", "-2"},
                 {"break_vec3(v + v).y", "4"},
                 {"v == make_vec3(1, 2, 3)", "true"},
                 {"v / 0 * 0 == v / 0 * 0", "false"},
                 {"-(v - v) == v - v", "true"},
                 {"abs(p).y", "4"},
                 {"(c * 2).g", "1"},
                 {"q.w", "1"},
                 {"t.scale.y", "1"},
                 {"min(v, 2)", "(1, 2, 2)"}});
}

TEST_P(Values, FormulasHavePythonsPrecedence) {
  expect_values(*this,
                {"two int = 2", "yes bool = true", "no bool",
                 "xs array<array<int>> = [[1], [5, 6]]", R"(word string = "é")"},
                {{"1 + two * 3", "7"},
                 {"(1 + two) * 3", "9"},
                 {"10 - two - 3", "5"},
                 {"20 / two / 5", "2"},
                 {"7 % 4 * two", "6"},
                 {"- -two", "2"},
                 {"-xs[1][1]", "-6"},
                 {"yes or no and no", "true"},
                 {"not yes or yes", "true"},
                 {"not two == 3", "true"},
                 {"xs[two - 1][xs[0][0]]", "6"},
                 {"array_length(xs[1])", "2"},
                 {"concat(word, to_string(two * 0.5))", "é1"},
                 {"word > 'z'", "true"},
                 {"'a' < 'ab'", "true"},
                 {"two == 2.0", "true"},
                 {"select(yes, two, 0.5) / 4", "0.5"},
                 {"no and xs[9][0] == 1", "false"},
                 {"yes or xs[9][0] == 1", "true"},
                 {"select(no, xs[9], xs[0])[0]", "1"},
                 {"select(yes, 1, two / 0)", "1"}});
  EXPECT_EQ(logged, "");
}

TEST_P(Values, MapsAndSetsKeepInsertionOrder) {
  expect_values(*this,
                {R"(m map<string,int> = [["z", 1], ["a", 2], ["z", 3]])",
                 "s set<int> = [3, 1, 3, 2]", "none map<int,array<int>>", "xs array<int> = [4]"},
                {{"map_values(m)", "[3, 2]"},
                 {"map_get(m, 'a', 9)", "2"},
                 {"map_get(m, 'A', 9)", "9"},
                 {"s", "{3, 1, 2}"},
                 {"map_get(none, 1, xs)[0]", "4"},
                 {"array_length(map_values(none))", "0"},
                 {"map_values(m) == xs", "false"}});
}

TEST_P(Values, ALiteralOnAGenericPinHasItsOwnType) {
  blueprint("Main", sketch(R"(
    whole: divide; a = 7; b = 2
    real: divide; a = 7; b = 2.0
    second: array_get; array = [1, 2.5]; index = 0
    unset: add
    begin_play
    > print; value < whole; value = "a wire wins"
    > print $real
    > print $second / 2
    > print $unset)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("3 3.5 0.5 0"));
}

TEST_P(Values, AssigningCopiesAndPlacesChangeOnlyTheirOwn) {
  blueprint("Main", sketch(R"(
    var grid array<array<int>> = [[1], [2]]
    var copy array<array<int>>
    var bags map<string,array<int>> = [["b", [1]], ["a", [2]]]
    var saved map<string,array<int>>
    var empty array<int>
    var words array<string> = ["a text that is too long to be kept inline"]
    begin_play
    > set:copy grid
    > array_push; array ~ grid[0]; value = 3
    > array_set; array ~ grid[1]; index = 0; value ~ grid[0][1] + 1
    > array_push; array ~ grid; value ~ grid[0]
    > array_push; array ~ grid[2]; value = 5
    > print grid
    > print copy
    > set:grid select(grid[0][0] == 1, copy, grid)
    > array_set; array ~ copy; index = 0; value ~ copy[1]
    > print grid
    > set:saved bags
    > array_push; array ~ map_get(bags, 'a', empty); value = 7
    > array_push; array ~ map_get(bags, 'c', empty); value = 8
    > map_set; map ~ bags; key = "b"; value ~ map_get(bags, 'a', empty)
    > print map_values(bags)
    > print map_values(saved)
    > print empty
    > grow: for_loop; end = 40; body > again; completed > done
    again: array_push; array ~ words; value ~ words[$grow.index]
    done: print words[40])"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed,
            "[[1, 3], [4], [1, 3, 5]]\n[[1], [2]]\n[[1], [2]]\n[[2, 7], [2, 7], [8]]\n[[1], [2]]\n"
            "[]\na text that is too long to be kept inline\n");
}

TEST_P(Values, ChoicesThatShareNodesFortyLevelsDeepStaySmallAndLazy) {
  std::string text = "var n int\nvar none array<int>\ns0: get:n\n";
  for (int level = 1; level <= 40; ++level) {
    text += fmt::format(
        "s{0}: select; condition ~ n > {0}; if_true ~ $s{1} + 1; "
        "if_false ~ select(n < 0, none[0], $s{1} + 100)\n",
        level, level - 1);
  }
  blueprint("Main", sketch(text + R"(
    begin_play
    > loop: for_loop; end = 51; step = 25; body > store
    store: set:n $loop.index
    > print $s40)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("4000 1649 90"));
}

TEST_P(Values, AnyNameAndAnyTextWillDo) {
  blueprint("class 1-é", R"json(
    "variables": {"a b": {"type": "int", "default": 1}, "a_b": {"type": "int", "default": 2},
                  "this": "int", "\"*/\\": {"type": "string", "default": "%s{}??/\\\u0000\"\t😀"}},
    "nodes": {
      "*/ \\": {"type": "begin_play", "next": {"then": "line\nbreak\\"}},
      "line\nbreak\\": {"type": "call:int main()", "values": {"for": 4}, "next": {"then": "0"}},
      "0": {"type": "print", "wires": {"value": "line\nbreak\\.#if"}, "next": {"then": " "}},
      "😀": {"type": "get:\"*/\\"},
      " ": {"type": "call:\"new\"", "wires": {"NULL": "😀"}},
      "errno": {"type": "event:\"new\"", "params": {"NULL": "string"}, "next": {"then": "a:b"}},
      "a:b": {"type": "print", "wires": {"value": "errno.NULL"}}},
    "functions": {"int main()": {"params": {"for": "int"}, "returns": {"#if": "int"}, "nodes": {
      "goto": {"type": "entry", "next": {"then": "return"}},
      "x": {"type": "get:a b"},
      "y": {"type": "formula", "text": "x * 10 + a_b + this + n", "wires": {"x": "x", "n": "goto.for"}},
      "return": {"type": "return", "wires": {"#if": "y"}}}}})json");
  EXPECT_TRUE(play("class 1-é.bp.json")) << logged;
  EXPECT_EQ(printed, std::string("16\n%s{}?\?/\\") + '\0' + "\"\t😀\n");
}

}  // namespace
}  // namespace magnetar::testing
