#include "blueprint/nodes/random.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <sstream>

#include "blueprint/nodes/checks.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(RandomNodes);

// A number that is worked out from each of many runs of a node, and how it should be spread.
struct Spread {
  const char* node;
  const char* formula;
  double min, max, mean, deviation;
};

using Spreads = std::initializer_list<Spread>;

void expect_spreads(Stage& stage, std::string_view variables, Spreads spreads) {
  constexpr int draws = 10'000;
  std::string chain = fmt::format("{}\nvar drawn array<float>\nbegin_play\n", variables);
  std::string functions;
  for (int count = 0; const Spread& spread : spreads) {
    chain += fmt::format(R"(
      > call:draw{}
      > print array_min(drawn)
      > print array_max(drawn)
      > print mean(drawn)
      > print standard_deviation(drawn))",
                         count);
    functions += fmt::format(R"(
      fn draw{}
      entry
      > array_clear; array ~ drawn
      > loop: for_loop; end = {}; body > it
      it: {}
      > array_push; array ~ drawn; value ~ {})",
                             count++, draws, spread.node, spread.formula);
  }
  stage.blueprint("Main", sketch(chain + functions));
  ASSERT_TRUE(stage.play()) << stage.logged;
  std::istringstream printed(stage.printed);
  for (const Spread& wanted : spreads) {
    SCOPED_TRACE(fmt::format("{}: {}", wanted.node, wanted.formula));
    Spread got{};
    ASSERT_TRUE(printed >> got.min >> got.max >> got.mean >> got.deviation);
    constexpr double rounding = 1e-5;
    const double chance = 4 * wanted.deviation / std::sqrt(draws) + rounding;
    EXPECT_GE(got.min, wanted.min - rounding);
    EXPECT_LE(got.max, wanted.max + rounding);
    EXPECT_NEAR(got.mean, wanted.mean, chance);
    EXPECT_NEAR(got.deviation, wanted.deviation, chance);
  }
}

Spread even(const char* node, const char* formula, double min, double max) {
  return {node, formula, min, max, (min + max) / 2, (max - min) / std::sqrt(12)};
}

// For a formula that gives 1 or 0.
Spread odds(const char* node, const char* formula, double probability) {
  return {node, formula, 0, 1, probability, std::sqrt(probability * (1 - probability))};
}

Spread always(const char* node, const char* formula, double value) {
  return {node, formula, value, value, value, 0};
}

constexpr double pi = std::numbers::pi;

TEST_P(RandomNodes, SpreadNumbersAsTheySay) {
  constexpr std::string_view variables = R"(
    var xs array<int> = [10, 20, 30]
    var deck array<int> = [0, 1, 2]
    var weights array<float> = [0, 1, 0, 3, 0])";
  const Spreads spreads = {
      {"random_int; min = 6; max = 1", "$it", 1, 6, 3.5, 1.708},
      // A remainder of 64 bits would land in the first third of this range half of the time.
      odds("random_int; min = -9223372036854775808; max = 4611686018427387904",
           "select($it < -4611686018427387904, 1, 0)", 1.0 / 3),
      even("random_float; min = -2; max = 6", "$it", -2, 6),
      odds("random_bool; probability = 0.2", "select($it, 1, 0)", 0.2),
      always("random_bool; probability = 0", "select($it, 1, 0)", 0),
      always("random_bool; probability = 1", "select($it, 1, 0)", 1),
      {"random_sign", "$it", -1, 1, 0, 1},
      even("random_angle", "$it", 0, 2 * pi),
      {"random_normal; mean = 5; deviation = 2", "$it", -7, 17, 5, 2},
      odds("random_normal", "select(abs($it) < 1, 1, 0)", 0.6827),
      {"roll_dice; count = 2", "$it", 2, 12, 7, 2.415},
      even("random_color", "color_to_hsv($it).hue", 0, 1),
      always("random_color; saturation = 0.5", "color_to_hsv($it).saturation", 0.5),
      {"random_element; array ~ xs", "$it", 10, 30, 20, 8.165},
      always("random_element; array ~ xs", "$it - xs[$it.index]", 0),
      {"random_weighted_index; weights ~ weights", "$it", 1, 3, 2.5, 0.866},
      odds("random_weighted_element; array ~ xs; weights ~ deck", "$it / 10 - 2", 2.0 / 3),
      always("random_weighted_element; array ~ xs; weights ~ deck", "$it - xs[$it.index]", 0),
      // From a fresh deck each time, since reshuffling would even out a bias.
      odds("set:deck int_range(0, 3)\n> array_shuffle; array ~ deck",
           "select(deck == int_range(0, 3), 1, 0)", 1.0 / 6),
      always("array_shuffle; array ~ deck", "select(array_sorted(deck) == int_range(0, 3), 1, 0)",
             1),
  };
  expect_spreads(*this, variables, spreads);
}

TEST_P(RandomNodes, SpreadPointsEvenly) {
  const Spreads spreads = {
      always("random_direction", "length($it)", 1),
      even("random_direction", "dot($it, x)", -1, 1),
      even("random_direction", "break_vec3($it).z", -1, 1),
      always("random_direction_2d", "length($it)", 1),
      even("random_direction_2d", "angle_of($it)", -pi, pi),
      even("random_direction_in_cone; direction = [4, 0, 0]; max_angle ~ pi() / 3", "dot($it, x)",
           0.5, 1),
      even("random_direction_in_cone; max_angle = 100", "dot($it, x)", -1, 1),
      always("random_direction_in_cone; direction = [0, 2, 0]", "break_vec3($it).y", 1),
      even("random_point_in_circle; center = [5, 5]; radius = 2",
           "distance_squared($it, to_vec2(5))", 0, 4),
      even("random_point_in_sphere; center ~ x; radius = 2", "power(distance($it, x), 3)", 0, 8),
      even("random_point_in_box; center ~ x; size = [4, 1, 6]", "dot($it, x)", -1, 3),
      even("random_point_in_box; center ~ x; size = [4, 1, 6]", "break_vec3($it).z", -3, 3),
      even(R"(random_point_in_rect; rect = {"position": [1, 2], "size": [3, -4]})",
           "break_vec2($it).y", -2, 2),
      always("random_rotation", "length(to_vec4($it))", 1),
      even("random_rotation", "forward_vector($it).y", -1, 1),
      even("random_rotation", "right_vector($it).x", -1, 1),
  };
  expect_spreads(*this, "var x vec3 = [1, 0, 0]", spreads);
}

TEST_P(RandomNodes, FollowTheirSeedAndRefuseNonsense) {
  // The pinned numbers come from the first three results that SplitMix64 gives for a state of 0.
  constexpr std::string_view variables = R"(
    var xs array<int> = [1, 2])";
  const Checks checks = {
      {"set_random_seed; seed = 0", "", ""},
      {"random_int; min ~ least; max ~ most", "$it | $it",
       "7070836379803831727 | 7070836379803831727"},
      {"random_float", "$it", "0.43152799704850997"},
      {"random_float", "$it", "0.026433771592597743"},
      {"set_random_seed; seed = 0", "", ""},
      {"random_int; min ~ least; max ~ most", "$it", "7070836379803831727"},
      {"random_int; min ~ most; max ~ most", "$it == most", "true"},
      {"random_float; min = 2; max = 2", "$it", "2"},
      {"random_float; min = 1; max = 1.0000000000000002", "$it", "1"},
      {"random_float; min = -1.7e308; max = 1.7e308", "is_finite($it)", "true"},
      {"random_bool; probability ~ nan", "$it", "false"},
      {"roll_dice; count = 0", "$it", "0"},
      {"array_shuffle; array ~ none", "none", "[]"},
      {"random_float; max ~ inf", "", "!the limits are 0 and inf, but must be finite"},
      {"roll_dice; count ~ most", "",
       "!the count is 9223372036854775807, but must be from 0 to 1000000"},
      {"roll_dice; sides = 0", "", "!a die cannot have 0 sides"},
      {"random_element; array ~ none", "", "!the array is empty"},
      {"random_weighted_index; weights = [1, -2]", "", "!weight 1 is -2, but must be 0 or more"},
      {"random_weighted_index; weights ~ none", "", "!no weight is above 0"},
      {"random_weighted_index; weights = [1e308, 1e308]", "", "!the weights add up to infinity"},
      {"random_weighted_element; array ~ xs; weights = [1]", "",
       "!the array and its weights differ in length: 2 and 1"},
  };
  expect_checks(*this, checks, variables);
}

TEST(NextRandom, GivesEachEntityAStreamOfItsOwn) {
  Stage stage(every_mode[0]);
  stage.folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {"a": {}, "b": {}}})");
  const auto first_of_b_after = [&](int draws_by_a) {
    const std::unique_ptr<Game> game = stage.load("Main.scene.json");
    World& world = game->world();
    std::uint64_t drawn_by_a = 0;
    for (int i = 0; i < draws_by_a; ++i) drawn_by_a = nodes::next_random({world, world.find("a")});
    const std::uint64_t drawn_by_b = nodes::next_random({world, world.find("b")});
    EXPECT_NE(drawn_by_a, drawn_by_b);
    return drawn_by_b;
  };
  EXPECT_EQ(first_of_b_after(1), first_of_b_after(5));
}

TEST_P(RandomNodes, MakeNoiseThatIsSmoothAndInRange) {
  constexpr const char* anywhere = "random_point_in_box; size = [9000, 9000, 9000]";
  const Spreads spreads = {
      even("random_int; min = -1000000; max = 1000000", "value_noise($it)", -1, 1),
      even("random_int; max = 1000000", "value_noise(make_vec2(3, -4), $it)", -1, 1),
      {anywhere, "value_noise($it)", -1, 1, 0, 0.4},
      always("random_int; max = 1000", "perlin_noise(make_vec2($it, 7))", 0),
      {anywhere, "perlin_noise(break_vec3($it).x)", -1, 1, 0, 0.29},
      {anywhere, "perlin_noise(to_vec2($it))", -1, 1, 0, 0.305},
      {anywhere, "perlin_noise($it)", -1, 1, 0, 0.22},
      {anywhere, "fractal_noise($it)", -1, 1, 0, 0.135},
      always(anywhere, "fractal_noise($it, 5, 1) - perlin_noise($it, 5)", 0),
      always("random_int; min = -99; max = 99", "value_noise($it - 1e-7) - value_noise($it + 1e-7)",
             0),
      always("random_int; min = -9; max = 9",
             "perlin_noise(make_vec3(0.3, 0.6, $it - 1e-6)) - "
             "perlin_noise(make_vec3(0.3, 0.6, $it + 1e-6))",
             0),
  };
  expect_spreads(*this, "", spreads);
}

TEST_P(RandomNodes, MakeTheSameNoiseEverywhere) {
  // Worlds are grown from these numbers, so changing them changes people's games.
  constexpr std::string_view variables = R"(
    var at vec3 = [1.25, -2.5, 300.75])";
  const Checks checks = {
      {"value_noise(at) | perlin_noise(at, 7) | fractal_noise(at, 7)",
       "0.008246170987012032 | 0.20177916129517479 | 0.0340949060653805"},
      {"perlin_noise(1e300)", "0"},
      {"value_noise(nan)", "nan"},
      {"fractal_noise(inf)", "nan"},
      {"is_between(value_noise(-1e300, least), -1, 1)", "true"},
      {"fractal_noise(0.5, 0, 0)", "!the count of octaves is 0, but must be from 1 to 32"},
  };
  expect_checks(*this, checks, variables);
}

}  // namespace
}  // namespace magnetar::testing
