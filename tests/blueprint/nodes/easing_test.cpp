#include "blueprint/nodes/maths/easing.hpp"

#include <cmath>
#include <utility>

#include "blueprint/nodes/checks.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(EasingNodes);

TEST_P(EasingNodes, ReshapeProgress) {
  const Checks checks = {
      {"ease(0.25)", "0.15625"},
      {"ease(0.25, Easing.Linear)", "0.25"},
      {"ease(0.25, Easing.Smoother)", "0.103515625"},
      {"ease(0.3, Easing.SineIn)", "~0.108993"},
      {"ease(0.3, Easing.SineOut)", "~0.45399"},
      {"ease(0.8, Easing.SineInOut)", "~0.904508"},
      {"ease(0.3, Easing.QuadIn)", "~0.09"},
      {"ease(0.3, Easing.QuadOut)", "~0.51"},
      {"ease(0.8, Easing.QuadInOut)", "~0.92"},
      {"ease(0.3, Easing.CubicIn)", "~0.027"},
      {"ease(0.3, Easing.CubicOut)", "~0.657"},
      {"ease(0.8, Easing.CubicInOut)", "~0.968"},
      {"ease(0.3, Easing.QuartIn)", "~0.0081"},
      {"ease(0.3, Easing.QuartOut)", "~0.7599"},
      {"ease(0.8, Easing.QuartInOut)", "~0.9872"},
      {"ease(0.3, Easing.QuintIn)", "~0.00243"},
      {"ease(0.3, Easing.QuintOut)", "~0.83193"},
      {"ease(0.8, Easing.QuintInOut)", "~0.99488"},
      {"ease(0.3, Easing.ExpoIn)", "~0.00684262"},
      {"ease(0.3, Easing.ExpoOut)", "~0.875855"},
      {"ease(0.8, Easing.ExpoInOut)", "~0.992669"},
      {"ease(0.3, Easing.CircIn)", "~0.0460608"},
      {"ease(0.3, Easing.CircOut)", "~0.714143"},
      {"ease(0.8, Easing.CircInOut)", "~0.958258"},
      {"ease(0.3, Easing.BackIn)", "~-0.0801995"},
      {"ease(0.3, Easing.BackOut)", "~0.907132"},
      {"ease(0.8, Easing.BackInOut)", "~1.04968"},
      {"ease(0.3, Easing.ElasticIn)", "~-0.00342131"},
      {"ease(0.3, Easing.ElasticOut)", "~0.875855"},
      {"ease(0.8, Easing.ElasticInOut)", "~0.992669"},
      {"ease(0.3, Easing.BounceIn)", "~0.069375"},
      {"ease(0.3, Easing.BounceOut)", "~0.680625"},
      {"ease(0.8, Easing.BounceInOut)", "~0.88625"},
      {"ease(-3, Easing.BackIn)", "0"},
      {"ease(inf, Easing.ElasticOut)", "1"},
      {"ease(nan, Easing.BounceIn)", "nan"},
  };
  expect_checks(*this, checks);
}

TEST(Ease, GoesFromExactly0ToExactly1WithoutAJump) {
  constexpr int steps = 100'000;
  for (int kind = 0; kind <= std::to_underlying(nodes::Easing::bounce_in_out); ++kind) {
    const auto easing = static_cast<nodes::Easing>(kind);
    EXPECT_EQ(nodes::ease(0, easing), 0);
    EXPECT_EQ(nodes::ease(1, easing), 1);
    EXPECT_NEAR(nodes::ease(1e-15, easing), 0, 1e-6) << kind;
    EXPECT_NEAR(nodes::ease(1 - 1e-15, easing), 1, 1e-6) << kind;
    for (int step = 0; step < steps; ++step) {
      const double alpha = static_cast<double>(step) / steps;
      const double rise = nodes::ease(alpha + 1.0 / steps, easing) - nodes::ease(alpha, easing);
      if (std::abs(rise) > 0.005) FAIL() << kind << " jumps at " << alpha;
    }
  }
}

TEST_P(EasingNodes, FollowCurves) {
  constexpr std::string_view variables = R"(
    var empty Curve
    var line Curve = {"keys": [{"time": 3, "value": 0}, {"time": 1, "value": 2}, {"time": 2, "value": 6}]}
    var steps Curve = {"keys": [{"value": 1, "interpolation": "Constant"}, {"time": 1, "value": 5}]}
    var jump Curve = {"keys": [{}, {"time": 1, "value": 1}, {"time": 1, "value": 7}, {"time": 2, "value": 9}]}
    var cube Curve = {"keys": [{"interpolation": "Smooth"}, {"time": 2, "value": 8, "in_tangent": 12}]}
    var hop Curve = {"keys": [{"interpolation": "Smooth", "out_tangent": 4}, {"time": 1, "in_tangent": -4}]}
    var rise Curve = {"keys": [{"interpolation": "Auto"}, {"time": 1, "value": 1, "interpolation": "Auto"}, {"time": 2, "value": 4, "interpolation": "Auto"}, {"time": 3, "value": 4}]}
    var spoilt Curve = {"keys": [{"time": "nan", "value": 9}, {"time": 1, "value": 2}]})";
  const Checks checks = {
      {"curve_value(empty, 1)", "0"},       {"curve_length(empty)", "0"},
      {"curve_length(line)", "3"},          {"curve_value(line, -inf)", "2"},
      {"curve_value(line, 1.5)", "4"},      {"curve_value(line, 2)", "6"},
      {"curve_value(line, 2.5)", "3"},      {"curve_value(line, inf)", "0"},
      {"curve_value(line, nan)", "nan"},    {"curve_value(steps, 0.999)", "1"},
      {"curve_value(steps, 1)", "5"},       {"curve_value(jump, 0.5)", "0.5"},
      {"curve_value(jump, 1)", "7"},        {"curve_value(jump, 1.5)", "8"},
      {"curve_value(cube, 0.5)", "0.125"},  {"curve_value(cube, 1.5)", "3.375"},
      {"curve_value(hop, 0.5)", "1"},       {"curve_value(rise, 0.5)", "0.3125"},
      {"curve_value(rise, 1.5)", "2.6875"}, {"curve_value(rise, 2.5)", "4"},
      {"curve_value(spoilt, 0)", "2"},      {"curve_length(spoilt)", "1"},
  };
  expect_checks(*this, checks, variables);
}

}  // namespace
}  // namespace magnetar::testing
