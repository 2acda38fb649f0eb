// Below the tone mapper's knee a pixel is the light itself, so these expect values from the laws of
// light. A rough surface that is no metal scatters 96% of it, and mirrors about 1% back.

#include <cmath>
#include <numbers>

#include "renderer/studio.hpp"

namespace magnetar::testing {
namespace {

using frame::Blend;
using frame::Light;
using frame::Primitive;
using RendererLight = Studio;

constexpr float pi = std::numbers::pi_v<float>;

auto grey(float level, float slack = 0.015F) { return looks(level, level, level, slack); }

// From the upper left, so that a shadow lies as far to the right as its caster is high.
Quat slanting_sun() {
  const Quat down = turn({1, 0, 0}, -pi / 4);
  const Quat right = turn({0, 1, 0}, -pi / 2);
  return {right.w * down.x, right.y * down.w, -right.y * down.x, right.w * down.w};
}

TEST_F(RendererLight, AnAsymmetricSceneIsUprightLitAndShadowed) {
  look_down({0, 10, 10}, pi / 4);
  frame_.environment.ambient = {0.1F, 0.1F, 0.1F};
  add_sun(0.7F, slanting_sun()).shadow_distance = 40;
  const auto cube = add_batch(Primitive::cube);
  add(add_batch(Primitive::plane), {.scale = {60, 1, 60}});
  add(cube, {{-4, 1.5F, -3}, {}, {3, 3, 3}}, {1, 0, 0});
  add(cube, {{4, 1, 4}, {}, {2, 2, 2}}, {0, 0, 1});
  add(cube, {{-24, 19, 3}, {}, {2, 2, 2}});  // far out of sight
  shoot();

  const float lit = 0.1F + 0.97F * 0.7F * std::cos(pi / 4);
  // The cubes' tops, at pixels worked out by hand: one is up on the left, one down on the right.
  EXPECT_THAT(pixel(49, 27), looks(lit, 0.01F, 0.01F));
  EXPECT_THAT(pixel(124, 76), looks(0.01F, 0.01F, lit));
  for (const auto& [x, y] : {std::pair{110, 27}, {49, 105}, {124, 105}})
    EXPECT_THAT(pixel(x, y), grey(lit)) << x << ", " << y;
  EXPECT_THAT(seen({-4, 1.5F, -1.5F}), looks(0.1F, 0, 0)) << "the sun misses its front";
  EXPECT_THAT(seen({-1, 0, -3}), grey(0.1F)) << "its shadow";
  EXPECT_THAT(seen({-2.3F, 0, -3}), grey(0.1F)) << "which starts at its foot";
  EXPECT_THAT(seen({1, 0, -3}), grey(lit)) << "and ends where it should";
  EXPECT_THAT(seen({-5, 0, 3}), grey(0.1F)) << "the shadow of the unseen cube";
  EXPECT_EQ(statistics().instances, 3U);

  frame_.batches[cube].casts_shadow = false;
  shoot();
  EXPECT_THAT(seen({-1, 0, -3}), grey(lit));

  // A floor never shades itself, in any cascade or under any sun.
  frame_.instances.resize(1);
  for (const float height : {0.1F, 0.5F, 1.2F, pi / 2}) {
    frame_.lights[0] = {.place = still({.rotation = turn({1, 0, 0}, -height)})};
    shoot();
    const auto unshadowed = picture_.pixels;
    frame_.lights[0].shadow_distance = 40;
    shoot();
    EXPECT_TRUE(picture_.pixels == unshadowed) << "with the sun at " << height;
  }
}

TEST_F(RendererLight, ShadowsHaveHolesAndKeepStill) {
  // The sun throws the shadow of what is at z = 3 onto the wall, 3 metres to the right.
  add_sun(0.7F, turn({0, 1, 0}, -pi / 4)).shadow_distance = 30;
  add(add_batch(Primitive::quad), {.scale = {40, 40, 1}});
  const auto left_half = add_texture({2, 1, {255, 255, 255, 255, 255, 255, 255, 0}, false});
  add(add_batch(Primitive::quad, {.color_map = left_half, .blend = Blend::cut_out}),
      {{-2, 3, 3}, {}, {2, 2, 1}}, {1, 0, 0});
  add(add_batch(Primitive::quad, {.blend = Blend::transparent}),
      {{-2, -3, 3}, turn({0, 0, 1}, 0.3F), {2, 2, 1}}, {1, 1, 1, 0.9F});
  add(2, {{-2, 0, 3}}, {1, 1, 1, 0.2F});
  shoot();
  const float lit = 0.97F * 0.7F * std::cos(pi / 4);
  EXPECT_THAT(seen({-2.5F, 3, 3}), looks(lit, 0, 0));
  EXPECT_THAT(seen({-1.5F, 3, 3}), grey(lit)) << "the wall, through the hole";
  EXPECT_THAT(seen({0.5F, 3, 0}), grey(0));
  EXPECT_THAT(seen({1.5F, 3, 0}), grey(lit));
  EXPECT_THAT(seen({1, -3, 0}), grey(0)) << "what is nearly opaque casts a shadow";
  EXPECT_THAT(seen({1, 0, 0}), grey(lit));

  // Coarse texels, and a camera that moves by three pixels, which is no whole number of them.
  frame_.camera.far = 1000;
  frame_.lights[0].shadow_distance = 1000;
  shoot();
  const frame::Texture before = picture_;
  frame_.camera.place = still({.position = {0.3F, 0, 10}});
  shoot();
  int worst = 0;
  for (int y = 70; y < 110; ++y) {
    for (int x = 72; x < 110; ++x)
      worst = std::max(worst, std::abs(bytes(x, y)[0] - before.pixels[(y * width + x + 3) * 4]));
  }
  EXPECT_LE(worst, 3);
}

TEST_F(RendererLight, EveryKindOfLightShinesAndNoneIsDropped) {
  add(add_batch(Primitive::quad), {.scale = {40, 40, 1}});
  const auto lamp = [&](Vec3 position, Vec3 color, float range, Light::Kind kind) -> Light& {
    return frame_.lights.emplace_back(
        Light{.place = still({position}), .color = color, .range = range, .kind = kind});
  };
  lamp({-4, 2, 2}, {2, 0, 0}, 100, Light::Kind::point);
  lamp({4, -2, 4}, {0, 8, 0}, 100, Light::Kind::spot);
  add_sun(0).color = {0, 0, 0.2F};
  add_sun(0, turn({1, 0, 0}, pi / 3)).color = {0, 0, 0.4F};
  shoot();
  EXPECT_THAT(seen({-4, 2, 0}), looks(0.97F * 2 / 4, 0, 0.39F));
  EXPECT_THAT(seen({-2, 2, 0}), looks(0.97F * 2 / 8 * std::cos(pi / 4), 0, 0.39F));
  EXPECT_NEAR(seen({4, -2, 0}).y, 0.97 * 8 / 16, 0.015);
  EXPECT_NEAR(seen({4, -0.5F, 0}).y, 0.97 * 8 * 4 / std::pow(18.25, 1.5), 0.015) << "inner cone";
  EXPECT_NEAR(seen({4, 0.2F, 0}).y, 0.1, 0.06) << "between the cones";
  EXPECT_NEAR(seen({4, 0.9F, 0}).y, 0, 0.002) << "outside";

  // 140 small lights, each with its own pool, and 100 more that share one.
  frame_.lights.clear();
  for (int y = -5; y < 5; ++y) {
    for (int x = -7; x < 7; ++x) {
      lamp({static_cast<float>(x), static_cast<float>(y), 0.5F}, {0.1F, 0, 0}, 1.1F,
           Light::Kind::point);
    }
  }
  for (int count = 0; count < 100; ++count) lamp({1, 2, 2}, {0, 0.02F, 0}, 50, Light::Kind::point);
  const float pool = 0.97F * 0.1F / 0.25F * std::pow(1 - std::pow(0.5F / 1.1F, 4.F), 2.F);
  for (const float orthographic_height : {12.F, 0.F}) {
    frame_.camera.height = orthographic_height;
    shoot();
    for (std::size_t at = 0; at < 140; ++at) {
      const Vec3 position = frame_.lights[at].place.now.position;
      ASSERT_NEAR(seen({position.x, position.y, 0}).x, pool, 0.03) << "light " << at;
    }
    EXPECT_NEAR(seen({1, 2, 0}).y, 0.97 * 100 * 0.02 / 4, 0.015);
  }
}

TEST_F(RendererLight, TheSkyIsSeenLightsAndIsMirroredAndFogHides) {
  frame_.environment = {
      .zenith = {0, 0, 0.6F}, .horizon = {0, 0.6F, 0}, .ground = {0.6F, 0, 0}, .sky_light = 1};
  look_down({}, -pi / 2);
  shoot();
  EXPECT_THAT(pixel(80, 60), looks(0, 0, 0.6F));
  look_down({}, 0);
  shoot();
  EXPECT_THAT(pixel(80, 59), looks(0, 0.6F, 0));
  EXPECT_GT(pixel(80, 0).z, 0.45);
  EXPECT_GT(pixel(80, 119).x, 0.55);
  EXPECT_EQ(statistics().draw_calls, 1U) << "an empty scene needs no other pass";

  // The mean of (1 - y)^3 over the upper half, weighted by the cosine, is 1/10.
  look_down({0, 10, 0}, pi / 2);
  const auto plane = add_batch(Primitive::plane);
  add(plane, {{-2, 0, 0}, {}, {3, 1, 3}});
  frame::Instance& mirror = add(plane, {{2, 0, 0}, {}, {3, 1, 3}}, {1, 1, 0.5F});
  mirror.metallic = 1;
  mirror.roughness = 0;
  shoot();
  EXPECT_THAT(seen({-2, 0, 0}), looks(0, 0.06F, 0.54F, 0.03F));
  EXPECT_THAT(seen({2, 0, 0}), looks(0, 0, 0.3F));

  frame_.environment.sky_light = 0;
  frame_.environment.ambient = {0.5F, 0, 0};
  frame_.environment.fog = 0.1F;
  shoot();
  const float clear = std::exp(-0.1F * std::hypot(10.F, 2.F));
  EXPECT_THAT(seen({-2, 0, 0}), looks(0.5F * clear, 0.6F * (1 - clear), 0));
}

TEST_F(RendererLight, BrightLightIsExposedToneMappedAndGlows) {
  const auto quad = add_batch(Primitive::quad, {.is_unlit = true});
  add(quad, {{-6, 4, 0}}, {0.1F, 0.2F, 0.3F});
  add(quad, {{-6, 2, 0}}, {0.5F, 0.25F, 0});
  add(quad, {{-6, 0, 0}}, {1, 0.5F, 0});
  add(quad, {{4, -2, 0}}, {10, 0, 0});
  frame_.camera.exposure = 2;
  shoot();
  EXPECT_THAT(seen({-6, 4, 0}), looks(0.2F, 0.4F, 0.6F));
  const Vec3 bright = seen({-6, 2, 0});
  const Vec3 brighter = seen({-6, 0, 0});
  EXPECT_GT(bright.x, 0.8);
  EXPECT_GT(brighter.x, bright.x + 0.05) << "twice white is not clipped";
  EXPECT_NEAR((brighter.y - brighter.z) / (brighter.x - brighter.z), 0.5, 0.02) << "its hue";
  EXPECT_THAT(seen({4, -1.2F, 0}), grey(0, 0.001F));

  frame_.environment.bloom = 0.5F;
  shoot();
  EXPECT_GT(seen({4, -1.2F, 0}).x, 0.1);
  EXPECT_GT(seen({4, -1.2F, 0}).x, 2 * seen({4, -0.5F, 0}).x);
  EXPECT_THAT(seen({4, 3, 0}), grey(0, 0.005F));
  EXPECT_THAT(seen({-6, 4, 0}), looks(0.2F, 0.4F, 0.6F)) << "what is dim does not glow";
}

}  // namespace
}  // namespace magnetar::testing
