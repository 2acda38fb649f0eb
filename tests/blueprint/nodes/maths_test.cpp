#include "blueprint/nodes/checks.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(MathsNodes);

TEST_P(MathsNodes, RoundAndDivide) {
  const Checks checks = {
      {"sign(-7)", "-1"},
      {"sign(least)", "-1"},
      {"sign(0)", "0"},
      {"sign(0.25)", "1"},
      {"sign(nan)", "nan"},
      {"sign(make_vec3(-3, 0, 9))", "(-1, 0, 1)"},
      {"sign(9) / 2", "0"},
      {"ceil(1.2)", "2"},
      {"ceil(-1.8)", "-1"},
      {"ceil(inf)", "inf"},
      {"round(2.5)", "3"},
      {"round(-2.5)", "-3"},
      {"round(0.49999999999999994)", "0"},
      {"round_to(3.14159)", "3.14"},
      {"round_to(-2.55555, 3)", "-2.556"},
      {"round_to(1250, -2)", "1300"},
      {"round_to(0.1, most)", "0.1"},
      {"round_to(1e300, 20)", "1e+300"},
      {"round_to(12345, least)", "0"},
      {"truncate(1.9)", "1"},
      {"truncate(-1.9)", "-1"},
      {"fraction(2.25)", "0.25"},
      {"fraction(-0.25)", "0.75"},
      {"fraction(-1e-30) < 1", "true"},
      {"fraction(inf)", "nan"},
      {"floor_divide(7, 2)", "3"},
      {"floor_divide(-1, 16)", "-1"},
      {"floor_divide(-32, 16)", "-2"},
      {"floor_divide(7, -2)", "-4"},
      {"floor_divide(least, -1)", "-9223372036854775808"},
      {"floor_divide(1, 0)", "!division by zero"},
      {"ratio(1, 4)", "0.25"},
      {"ratio(1, 0)", "0"},
      {"percentage(7, 100)", "7"},
      {"percentage(7, 0)", "0"},
      {"percent_of(15, 80)", "12"},
      {"infinity()", "inf"},
      {"is_nan(nan)", "true"},
      {"is_nan(inf)", "false"},
      {"is_finite(1e308)", "true"},
      {"is_finite(-inf)", "false"},
      {"is_finite(x)", "true"},
      {"is_finite(make_vec3(0, 0, nan))", "false"},
  };
  expect_checks(*this, checks);
}

TEST_P(MathsNodes, RaiseAndTakeLogarithms) {
  const Checks checks = {
      {"power(2, 10)", "1024"},
      {"power(2, -1)", "0.5"},
      {"power(-3)", "9"},
      {"power(0, 0)", "1"},
      {"power(-8, 0.5)", "nan"},
      {"cube_root(-27)", "-3"},
      {"exp(0)", "1"},
      {"exp(1000)", "inf"},
      {"exp(-1000)", "0"},
      {"exp(1)", "~2.718282"},
      {"natural_log(10)", "~2.302585"},
      {"natural_log(0)", "-inf"},
      {"natural_log(-1)", "nan"},
      {"log2(1024)", "10"},
      {"log10(1000)", "3"},
      {"logarithm(1000)", "3"},
      {"logarithm(243, 3)", "5"},
      {"logarithm(0.008, 0.2) > 2.99", "true"},
      {"logarithm(0)", "-inf"},
      {"logarithm(5, 3)", "~1.464974"},
      {"sinh(1)", "~1.175201"},
      {"cosh(1)", "~1.543081"},
      {"tanh(1)", "~0.761594"},
      {"tanh(-1000)", "~-1"},
      {"asinh(1)", "~0.881374"},
      {"acosh(2)", "~1.316958"},
      {"atanh(0.5)", "~0.549306"},
      {"asinh(-1e200)", "~-461.210166"},
      {"acosh(1e200)", "~461.210166"},
      {"acosh(0)", "nan"},
      {"atanh(1)", "inf"},
  };
  expect_checks(*this, checks);
}

TEST_P(MathsNodes, MeasureAngles) {
  const Checks checks = {
      {"pi()", "3.141592653589793"},
      {"tau()", "6.283185307179586"},
      {"degrees_to_radians(180) == pi()", "true"},
      {"radians_to_degrees(pi() / 2)", "90"},
      {"tan(1)", "~1.557408"},
      {"asin(0.5)", "~0.523599"},
      {"acos(0.5)", "~1.047198"},
      {"atan(1)", "~0.785398"},
      {"acos(1.0000001)", "0"},
      {"asin(-7) == -pi() / 2", "true"},
      {"acos(nan)", "nan"},
      {"atan2(1, -1)", "~2.356194"},
      {"atan2(-1, 0)", "~-1.570796"},
      {"atan2(0, 0)", "~0"},
      {"wrap_angle(1)", "1"},
      {"wrap_angle(-pi()) == pi()", "true"},
      {"wrap_angle(inf)", "nan"},
      {"wrap_angle(4)", "~-2.283185"},
      {"wrap_angle(-20)", "~-1.150444"},
      {"angle_difference(3, -3)", "~0.283185"},
      {"angle_difference(-3, 3)", "~-0.283185"},
      {"lerp_angle(3, -3, 0.5)", "~3.141593"},
      {"lerp_angle(0, 1, 0.25)", "~0.25"},
      {"move_towards_angle(3, -3, 0.125)", "3.125"},
      {"move_towards_angle(3, -3, 1)", "-3"},
      {"move_towards_angle(1, 0, 0.25)", "0.75"},
      {"move_towards_angle(1, 0, -1)", "1"},
      {"clamp_angle(0.3, -1, 1)", "0.3"},
      {"clamp_angle(2, -1, 1)", "1"},
      {"clamp_angle(4, -1, 1)", "-1"},
      {"clamp_angle(9, -4, 4)", "9"},
      {"clamp_angle(6, -1, 1)", "~-0.283185"},
      {"clamp_angle(3.1, 3, -3)", "~3.1"},
      {"clamp_angle(-1, 3, -3)", "~-3"},
  };
  expect_checks(*this, checks);
}

TEST_P(MathsNodes, KeepToRanges) {
  const Checks checks = {
      {"clamp(1.5)", "1"},
      {"clamp(-2, 0, 5)", "0"},
      {"clamp(2, 0.5, 1.5)", "1.5"},
      {"clamp(7, 5, 0)", "5"},
      {"clamp(nan)", "nan"},
      {"clamp(most - 1, 0, most)", "9223372036854775806"},
      {"clamp(make_vec3(-1, 0.5, 9), zero, to_vec3(1))", "(0, 0.5, 1)"},
      {"wrap(-1, 0, 4)", "3"},
      {"wrap(4, 0, 4)", "0"},
      {"wrap(13, 10, 5)", "8"},
      {"wrap(3, 2, 2)", "2"},
      {"wrap(most, least, most)", "-9223372036854775808"},
      {"wrap(least, 1, most)", "9223372036854775804"},
      {"wrap(370.5, 0, 360)", "10.5"},
      {"wrap(-0.25)", "0.75"},
      {"wrap(-1e-30)", "0"},
      {"wrap(0.1, -5, 5)", "0.1"},
      {"wrap(inf)", "nan"},
      {"wrap(make_vec2(-1, 12), to_vec2(0), to_vec2(10))", "(9, 2)"},
      {"wrap(x * -1e-10, zero, x)", "(0, 0, 0)"},
      {"ping_pong(1.25)", "0.75"},
      {"ping_pong(-0.25)", "0.25"},
      {"ping_pong(2)", "0"},
      {"ping_pong(12, 5, 2)", "4"},
      {"ping_pong(9, 3, 3)", "3"},
      {"snap(17, 5)", "15"},
      {"snap(-15, 10)", "-20"},
      {"snap(17, -5)", "15"},
      {"snap(17, 0)", "17"},
      {"snap(most, 1) == most", "true"},
      {"snap(1, least)", "0"},
      {"snap(0.31, 0.1)", "0.3"},
      {"snap(7.4, 2.5)", "7.5"},
      {"snap(7.4, 0)", "7.4"},
      {"snap(7.4)", "7"},
      {"snap(make_vec3(1.3, 1.3, -2.9), make_vec3(0.5, 0, 2))", "(1.5, 1.3, -2)"},
      {"inverse_lerp(10, 20, 25)", "1.5"},
      {"inverse_lerp(20, 10, 12)", "0.8"},
      {"inverse_lerp(1, 1, 0)", "0"},
      {"inverse_lerp(1, 1, 1)", "1"},
      {"map_range(15, 0, 10, 100, 200)", "250"},
      {"map_range(15, 0, 10, 100, 200, true)", "200"},
      {"map_range(25, 0, 100)", "0.25"},
      {"smoothstep(0, 4, 1)", "0.15625"},
      {"smoothstep(0, 4, -1)", "0"},
      {"smoothstep(0, 4, 9)", "1"},
      {"smoothstep(4, 0, 1)", "0.84375"},
  };
  expect_checks(*this, checks);
}

TEST_P(MathsNodes, Interpolate) {
  constexpr std::string_view variables = R"(
    var still quat
    var half quat = [0, 1, 0, 0]
    var quarter_the_long_way quat = [0, -0.70710678, 0, -0.70710678]
    var here transform
    var there transform = {"position": [4, 0, 0], "rotation": [0, 1, 0, 0], "scale": [3, 3, 3]})";
  const Checks checks = {
      {"lerp(0, 10, 0.25)", "2.5"},
      {"lerp(0, 10, 1.5)", "15"},
      {"lerp(1e20, 0.1, 1)", "0.1"},
      {"lerp(-1e308, 1e308, 0.5)", "0"},
      {"lerp(1, inf, 0)", "1"},
      {"lerp(make_vec2(0, 2), make_vec2(4, 4), 0.5)", "(2, 3)"},
      {"lerp(x, y, 0.25)", "(0.75, 0.25, 0)"},
      {"lerp(to_vec4(0), to_vec4(2), 0.5)", "(1, 1, 1, 1)"},
      {"lerp(make_color(1, 0, 0, 0), make_color(0, 0, 1), 0.5)", "(0.5, 0, 0.5, 0.5)"},
      {"lerp(still, half, 1.0 / 3)", "~(0, 0.5, 0, 0.866025)"},
      {"lerp(still, quarter_the_long_way, 0.5)", "~(0, 0.382683, 0, 0.92388)"},
      {"lerp(half, half, 0.3)", "(0, 1, 0, 0)"},
      {"lerp(here, there, 1) == there", "true"},
      {"lerp(here, there, 0.5)",
       "~{position: (2, 0, 0), rotation: (0, 0.707107, 0, 0.707107), scale: (2, 2, 2)}"},
      {"move_towards(1, 10, 2)", "3"},
      {"move_towards(1, -0.1, 2)", "-0.1"},
      {"move_towards(1, 10, -2)", "1"},
      {"move_towards(1, inf, 2)", "3"},
      {"move_towards(zero, make_vec3(6, 8, 0), 5)", "(3, 4, 0)"},
      {"move_towards(x, y, 2)", "(0, 1, 0)"},
      {"move_towards(x, x, 0)", "(1, 0, 0)"},
      {"move_towards(still, half, pi() / 3)", "~(0, 0.5, 0, 0.866025)"},
      {"move_towards(still, half, 4)", "~(0, 1, 0, 0)"},
      {"damp(0, 8, 1, 2)", "6"},
      {"damp(damp(0, 8, 1, 1), 8, 1, 1)", "6"},
      {"damp(0, 8, 0, 0)", "8"},
      {"damp(0, 8, 1, -1)", "0"},
      {"damp(zero, x, 1, 1)", "(0.5, 0, 0)"},
      {"spring(0, 1, 0, 2, 1)", "~0.264241"},
      {"spring(0, 1, 0, 2, 1).new_velocity", "~0.367879"},
      {"spring(spring(0, 1, 0, 2, 0.5), 1, spring(0, 1, 0, 2, 0.5).new_velocity, 2, 0.5)",
       "~0.264241"},
      {"spring(zero, x, y, 0, 1)", "(1, 0, 0)"},
      {"spring(zero, x, y, 0, 1).new_velocity", "(0, 0, 0)"},
      {"spring(0, 1, 5, 1, inf)", "1"},
      {"bezier(zero, y, x + y, x, 0.5)", "(0.5, 0.75, 0)"},
      {"bezier(1, 5, 7, 2, 0)", "1"},
      {"bezier(1, 5, 7, 2, 1)", "2"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(MathsNodes, WorkOnBits) {
  const Checks checks = {
      {"bit_and(12, 10)", "8"},
      {"bit_or(12, 10)", "14"},
      {"bit_xor(12, 10)", "6"},
      {"bit_not(0)", "-1"},
      {"shift_left(3, 2)", "12"},
      {"shift_left(1, 63) == least", "true"},
      {"shift_left(1, 64)", "0"},
      {"shift_left(8, -2)", "2"},
      {"shift_left(-8, least)", "-1"},
      {"shift_right(-8)", "-4"},
      {"shift_right(-8, 64)", "-1"},
      {"shift_right(most, most)", "0"},
      {"shift_right(1, -3)", "8"},
      {"shift_right(1, least)", "0"},
      {"count_bits(11)", "3"},
      {"count_bits(-1)", "64"},
      {"has_bits(7, 5)", "true"},
      {"has_bits(6, 5)", "false"},
      {"get_bit(5, 2)", "true"},
      {"get_bit(5, 1)", "false"},
      {"get_bit(least, 63)", "true"},
      {"set_bit(1, 3)", "9"},
      {"set_bit(9, 3)", "9"},
      {"set_bit(9, 3, false)", "1"},
      {"toggle_bit(5, 0)", "4"},
      {"toggle_bit(5, 1)", "7"},
      {"get_bit(1, 64)", "!there is no bit 64: an int has bits 0 to 63"},
      {"set_bit(1, -1)", "!there is no bit -1: an int has bits 0 to 63"},
      {"is_power_of_two(64)", "true"},
      {"is_power_of_two(6)", "false"},
      {"is_power_of_two(0)", "false"},
      {"is_power_of_two(least)", "false"},
      {"next_power_of_two(65)", "128"},
      {"next_power_of_two(64)", "64"},
      {"next_power_of_two(least)", "1"},
      {"next_power_of_two(most)",
       "!the power of two after 9223372036854775807 is too large for an int"},
  };
  expect_checks(*this, checks);
}

TEST_P(MathsNodes, GiveStatistics) {
  constexpr std::string_view variables = R"(
    var scores array<int> = [9, 4, 2, 4, 7, 5, 4, 5]
    var vast array<int> = [9223372036854775807, 9223372036854775806]
    var times array<float> = [2.5, -1, 8, -1, 8]
    var lopsided array<float> = [1e100, 1, -1e100]
    var endless array<float> = [1, "inf"]
    var spoilt array<float> = [1, "nan", 3]
    var points array<vec3> = [[1, 2, 3], [3, 2, 0]])";
  const Checks checks = {
      {"sum(scores)", "40"},
      {"sum(times)", "16.5"},
      {"sum(none)", "0"},
      {"sum(points)", "(4, 4, 3)"},
      {"sum(vast)", "-3"},
      {"sum(lopsided)", "1"},
      {"sum(endless)", "inf"},
      {"mean(scores)", "5"},
      {"mean(times)", "3.3"},
      {"mean(vast) > 9e18", "true"},
      {"centroid(points)", "(2, 2, 1.5)"},
      {"median(scores)", "4.5"},
      {"median(times)", "2.5"},
      {"times", "[2.5, -1, 8, -1, 8]"},
      {"percentile(scores, 0)", "2"},
      {"percentile(scores, 100)", "9"},
      {"percentile(times, 62.5)", "5.25"},
      {"variance(scores)", "4"},
      {"standard_deviation(scores)", "2"},
      {"variance(array_filled(1, 3))", "0"},
      {"variance(scores, true)", "~4.571429"},
      {"standard_deviation(scores, true)", "~2.13809"},
      {"array_min(times)", "-1"},
      {"array_min(times).index", "1"},
      {"array_max(times)", "8"},
      {"array_max(times).index", "2"},
      {"array_min(vast)", "9223372036854775806"},
      {"spread(vast)", "1"},
      {"spread(times)", "9"},
      {"mean(spoilt)", "nan"},
      {"median(spoilt)", "nan"},
      {"array_max(spoilt)", "nan"},
      {"array_min(spoilt).index", "1"},
      {"spread(spoilt)", "nan"},
      {"mean(none)", "!the array is empty"},
      {"median(none)", "!the array is empty"},
      {"array_max(none)", "!the array is empty"},
      {"centroid(array_slice(points, 0, 0))", "!the array is empty"},
      {"percentile(times, nan)", "!the percent is nan, but must be from 0 to 100"},
      {"variance(array_filled(1, 3), true)", "!a sample needs at least two numbers"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(MathsNodes, Compare) {
  constexpr std::string_view variables = R"(
    var mixed array<bool> = [false, true]
    var here transform
    var nudged transform = {"position": [0.00001, 0, 0], "rotation": [0, 0, 0, -1]}
    var grown transform = {"scale": [1, 1, 1.01]})";
  const Checks checks = {
      {"xor(true, false)", "true"},
      {"xor(true, true)", "false"},
      {"xor(false, false)", "false"},
      {"all_true(mixed)", "false"},
      {"all_true(array_filled(2, true))", "true"},
      {"all_true(array_filled(0, false))", "true"},
      {"any_true(mixed)", "true"},
      {"any_true(array_filled(2, false))", "false"},
      {"is_between(0.5)", "true"},
      {"is_between(5, 9, 1)", "true"},
      {"is_between(10, 1, 9)", "false"},
      {"is_between(nan, -inf, inf)", "false"},
      {"is_between(9, 1, 9)", "true"},
      {"is_between(9, 1, 9, true, false)", "false"},
      {"is_between(1, 1, 9, false)", "false"},
      {"is_between(1, 1, 1, true, false)", "false"},
      {"is_between(most, 0, most - 1)", "false"},
      {"nearly_equal(0.1 + 0.2, 0.3)", "true"},
      {"nearly_equal(1, 1.001)", "false"},
      {"nearly_equal(1, 2, 1)", "true"},
      {"nearly_equal(inf, inf)", "true"},
      {"nearly_equal(nan, nan)", "false"},
      {"nearly_equal(x, x * 1.00001)", "true"},
      {"nearly_equal(make_color(1, 1, 1), make_color(1, 1, 1, 0.9))", "false"},
      {"nearly_equal(make_quat(0, 1, 0, 0), make_quat(0, -1, 0, 0))", "true"},
      {"nearly_equal(make_quat(0, 0, 0), make_quat(0.01, 0, 0))", "false"},
      {"nearly_equal(here, nudged)", "true"},
      {"nearly_equal(here, grown)", "false"},
  };
  expect_checks(*this, checks, variables);
}

}  // namespace
}  // namespace magnetar::testing
