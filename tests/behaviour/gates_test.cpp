#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(Gates);

TEST_P(Gates, SwitchesTakeTheExitThatIsNamedAsTheValue) {
  blueprint("Main", sketch(R"(
    var xs array<int>
    begin_play
    > all: sequence; 0 > ints; 1 > words; 2 > floats; 3 > first
    ints: for_each; array = [-1, 7, 8, 9]; body > by_int
    by_int: switch; value < ints.element; 7 > a; -1 > b; default > c
    words: for_each; array = ["default", "x.y", "7"]; body > by_word
    by_word: switch; value < words.element; =default > a; x.y > b; default > c
    floats: for_each; array = ["-inf", 0, 0.5, 9, "inf", "nan"]; types : {"T": "float"}; body > by_range
    by_range: switch_range; value < floats.element; ..0 > a; 0..0.5 > b; 10.. > a; default > c
    first: multi_branch; 0 = false; 2 ~ xs[0] == 1; 1 ~ array_length(xs) == 0; 0 > a; 1 > b; 2 > a; else > c
    a: print 'a'
    b: print 'b'
    c: print 'c')"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("b a c c a b c a b c c a c b"));
}

TEST_P(Gates, RememberWhatTheyWereTold) {
  blueprint("Main", sketch(R"(
    begin_play
    > sequence; 0 > shut; 1 > shut.toggle; 2 > shut; 3 > shut.close; 4 > shut; 5 > shut.toggle; 6 > shut; 7 > free; 8 > free.toggle; 9 > free; 10 > free.open; 11 > free; 12 > loop
    shut: gate; start_closed = true
    > print 's'
    free: gate
    > print 'f'
    loop: for_loop; end = 4; body > each; completed > again
    each: sequence; 0 > turns; 1 > round; 2 > twice
    turns: multi_gate; 0 > a; 1 > b
    round: multi_gate; loop = true; 0 > x; 1 > y; 2 > x
    twice: do_n; n = 2
    > print $twice.count
    again: sequence; 0 > turns.reset; 1 > twice.reset; 2 > each
    a: print 'a'
    b: print 'b'
    x: print 'x'
    y: print 'y')"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("s s f f a x 1 b y 2 x x a y 1"));
}

TEST_P(Gates, ReroutesCommentsAndLiteralsChangeNothing) {
  blueprint("Main", sketch(R"(
    var xs array<float>
    var who string = "Åsa"
    note: comment; text : "Fills the list. */ \" \\"
    begin_play
    > reroute
    > set:xs; value < made
    > array_push; array < bend; value < half
    > print; value < words
    > set:xs from_json('[4]')
    > print make_array(xs[0], 2)
    > print clamp(make_vec3(-1, 0.5, 9), 0, 1)
    bend: reroute; value ~ xs
    half: literal; value = 0.5
    made: make_array; 0 = 1; 2 ~ 1 + 2
    words: format; text : "{{{who}}} has {xs} and {n more}"; values : {"n more": 2})"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, "{Åsa} has [1, 0, 3, 0.5] and 2\n[4, 2]\n(0, 0.5, 1)\n");
}

TEST_P(Gates, QuitEndsTheGameOnceItsConditionsHold) {
  blueprint("Main", sketch(R"(
    on_tick
    > print is_valid(find_child('hand')) and not is_valid(find_child('foot'))
    > branch; condition ~ not_equals(tick_count(), 1) and less_equal(2, tick_count()); true > stop
    stop: quit)"));
  asset("Main", "scene",
        R"("entities": {"it": {"components": {"Main": {}}, "children": {"hand": {}}}})");
  const std::unique_ptr<Game> game = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  for (game->start(); !game->wants_to_quit() && game->world().tick_count() < 9;) game->tick();
  EXPECT_EQ(printed, lines("true true"));
}

}  // namespace
}  // namespace magnetar::testing
