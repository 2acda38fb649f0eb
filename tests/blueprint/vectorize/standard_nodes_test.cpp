#include <fmt/format.h>

#include <limits>
#include <random>

#include "blueprint/vectorize/crowd.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(NodesInKernels);

// Formulas by the type that they give. a, b and c are floats; i, j and k ints; u and v vec3s, p and
// q vec2s, and r and s vec4s.
const std::vector<std::pair<std::string, std::vector<std::string>>> formulas{
    {"float",
     {"a % b",
      "min(a, b)",
      "max(a, b)",
      "-a",
      "abs(a)",
      "sqrt(a)",
      "sin(a)",
      "cos(a)",
      "floor(a)",
      "to_float(i)",
      "ceil(a)",
      "truncate(a)",
      "power(a, b)",
      "exp(a)",
      "natural_log(a)",
      "log2(a)",
      "log10(a)",
      "tan(a)",
      "atan(a)",
      "atan2(a, b)",
      "asin(a)",
      "acos(a)",
      "round(a)",
      "fraction(a)",
      "sign(a)",
      "clamp(a, b, c)",
      "lerp(a, b, c)",
      "inverse_lerp(a, b, c)",
      "smoothstep(a, b, c)",
      "move_towards(a, b, c)",
      "dot(u, v)",
      "dot(p, q)",
      "dot(r, s)",
      "cross_2d(p, q)",
      "length(u)",
      "length_squared(r)",
      "distance(u, v)",
      "distance_squared(p, q)",
      "p.y",
      "r.w",
      "sinh(a)",
      "ping_pong(a, b, 3)"}},
    {"int",
     {"i * j", "i / (abs(j) + 1)", "i % select(j == 0, 1, j)", "i / select(j == 0, 1, j)", "-i",
      "abs(i)", "to_int(a)", "sign(i)", "clamp(i, j, k)"}},
    {"bool", {"is_nan(a)", "xor(a < b, i <= j)", "u == v", "a != b", "a >= b"}},
    {"vec2", {"make_vec2(a, b)", "normalize(p)", "with_y(p, a)", "rotate_2d(p, a)"}},
    {"vec3",
     {"u * a", "u / v", "min(u, v)", "abs(u)", "sign(u)", "clamp(u, v, make_vec3(a, b, c))",
      "lerp(u, v, a)", "move_towards(u, v, a)", "with_x(u, a)", "with_z(u, a)", "cross(u, v)",
      "normalize(u)", "direction_to(u, v)", "with_length(u, a)", "clamp_length(u, a, b)",
      "project(u, v)", "project_on_plane(u, v)", "reflect(u, v)"}},
    {"vec4", {"make_vec4(a, b, c, i)", "lerp(r, s, a)", "reflect(r, s)"}},
};

double awkward_float(std::mt19937_64& dice) {
  using Limits = std::numeric_limits<double>;
  constexpr double edges[] = {0,
                              0,
                              1,
                              1,
                              0.5,
                              1.5,
                              2.5,
                              0.49999999999999994,
                              1e-20,
                              1e-320,
                              3.5e38,
                              1e300,
                              0x1p52 + 1,
                              0x1p63,
                              Limits::max(),
                              Limits::infinity(),
                              Limits::quiet_NaN()};
  const double size = dice() % 2 == 0 ? edges[dice() % std::size(edges)]
                                      : static_cast<double>(dice() % 100'000) / 7001;
  return dice() % 2 == 0 ? size : -size;
}

std::int64_t awkward_int(std::mt19937_64& dice) {
  constexpr std::int64_t edges[] = {
      0, 1, -1, 2, INT64_MIN + 1, INT64_MAX - 1, (1LL << 53) + 1, INT64_MIN};
  return dice() % 2 == 0 ? edges[dice() % std::size(edges)]
                         : static_cast<std::int64_t>(dice()) >> dice() % 63;
}

// A native build compiles only a kernel that calls no function.
bool calls_function(std::string_view text) {
  constexpr std::string_view names[] = {"sin", "cos", "tan",       "power",
                                        "exp", "log", "ping_pong", "rotate"};
  return std::ranges::any_of(names, [&](std::string_view name) { return text.contains(name); });
}

// Takes every `step`-th of the formulas that do or do not, since it must not be very long either.
void expect_same_bits(Stage& stage, bool with_calls, std::size_t first, std::size_t step) {
  constexpr std::size_t count = 700;
  std::string variables =
      "var a float\nvar b float\nvar c float\nvar i int\nvar j int\nvar k int\nvar u vec3\nvar v "
      "vec3\n"
      "var p vec2\nvar q vec2\nvar r vec4\nvar s vec4\n";
  std::string nodes = "on_tick\n";
  for (const auto& [type, texts] : formulas) {
    for (std::size_t i = first; i < texts.size(); i += step) {
      if (calls_function(texts[i]) != with_calls) continue;
      variables += fmt::format("var {0}_{1} {0}\n", type, i);
      nodes += fmt::format("> set:{}_{} {}\n", type, i, texts[i]);
    }
  }
  stage.blueprint("Bot", sketch(variables + nodes));
  stage.scene(crowd(count, [](std::size_t) { return R"("Bot": {})"; }));
  const auto fill = [](World& world) {
    std::mt19937_64 dice(5);  // NOLINT(bugprone-random-generator-seed): the same each time
    const auto lane = [&] { return static_cast<float>(awkward_float(dice)); };
    for (std::size_t n = 0; n < count; ++n) {
      const Entity bot = world.find(fmt::format("e{}", n));
      // Some vectors are zero, in all their signs.
      const float scale = n % 8 == 0 ? 0 : 1;
      for (const char* name : {"Bot.a", "Bot.b", "Bot.c"})
        world.write(bot, name, awkward_float(dice)).value();
      for (const char* name : {"Bot.i", "Bot.j", "Bot.k"})
        world.write(bot, name, awkward_int(dice)).value();
      for (const char* name : {"Bot.u", "Bot.v"})
        world.write(bot, name, Vec3{lane() * scale, lane() * scale, lane() * scale}).value();
      for (const char* name : {"Bot.p", "Bot.q"})
        world.write(bot, name, Vec2{lane(), lane()}).value();
      for (const char* name : {"Bot.r", "Bot.s"})
        world.write(bot, name, Vec4{lane(), lane(), lane(), lane()}).value();
    }
  };
  EXPECT_EQ(play_both_ways(stage, 1, fill).vectorised, count);
  EXPECT_EQ(listing(stage, host::Listing::cpp).contains("void kernel_0"), !with_calls);
}

TEST_P(NodesInKernels, GiveTheBitsOfTheirFunctions) {
  expect_same_bits(*this, true, 0, 1);
  for (std::size_t first = 0; first < 3; ++first) expect_same_bits(*this, false, first, 3);
}

}  // namespace
}  // namespace magnetar::testing
