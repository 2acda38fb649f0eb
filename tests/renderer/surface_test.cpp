#include <cmath>
#include <numbers>

#include "renderer/studio.hpp"

namespace magnetar::testing {
namespace {

using frame::Blend;
using frame::Primitive;
using frame::Widget;
using ::testing::ElementsAre;
using RendererSurface = Studio;

constexpr float pi = std::numbers::pi_v<float>;
constexpr Color red{0.6F, 0, 0};
constexpr Color green{0, 0.6F, 0};
constexpr Color blue{0, 0, 0.6F};

Transform square(float x, float y, float z = 0, float side = 2) {
  return {{x, y, z}, {}, {side, side, 1}};
}

// Red and green above, and blue and sRGB 188, which is a half, below.
frame::Texture quarters() {
  return {2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 188, 188, 188, 255}, false};
}

TEST_F(RendererSurface, ColoursComeFromMapsVerticesAndMipmaps) {
  const Color dim{0.6F, 0.6F, 0.6F};
  const auto map = add_texture(quarters());
  add(add_batch(Primitive::quad, {.color_map = map, .is_unlit = true}), square(-5, 3), dim);
  add(add_batch(Primitive::quad, {.color_map = map, .tiling = {2, 1}, .is_unlit = true}),
      square(0, 3, 0, 4), dim);
  add(add_batch(Primitive::quad, {.emissive_map = map}), square(5, 3)).emissive = {0.6F, 0.6F,
                                                                                   0.2F};
  frame::Mesh painted = *frame::primitive(Primitive::quad);
  for (frame::Vertex& vertex : painted.vertices) vertex.color = {255, 51, 0, 255};
  add(add_batch(std::make_shared<frame::Mesh>(painted), {.is_unlit = true}), square(-5, -3), dim);
  const auto stripes = add_texture({2, 1, {255, 255, 255, 255, 0, 0, 0, 255}});
  add(add_batch(Primitive::quad, {.color_map = stripes, .tiling = {317, 317}, .is_unlit = true}),
      square(0, -3));
  shoot();

  EXPECT_THAT(seen({-5.5F, 3.5F, 0}), looks(0.6F, 0, 0));
  EXPECT_THAT(seen({-4.5F, 3.5F, 0}), looks(0, 0.6F, 0));
  EXPECT_THAT(seen({-5.5F, 2.5F, 0}), looks(0, 0, 0.6F));
  EXPECT_THAT(seen({-4.5F, 2.5F, 0}), looks(0.3F, 0.3F, 0.3F));
  EXPECT_THAT(seen({-0.5F, 4, 0}), looks(0, 0.6F, 0));
  EXPECT_THAT(seen({0.5F, 4, 0}), looks(0.6F, 0, 0));
  EXPECT_THAT(seen({4.5F, 2.5F, 0}), looks(0, 0, 0.2F));
  EXPECT_THAT(seen({-5, -3, 0}), looks(0.6F, 0.12F, 0));
  for (int x = 74; x < 86; ++x) EXPECT_THAT(pixel(x, 90), looks(0.5F, 0.5F, 0.5F)) << x;
}

TEST_F(RendererSurface, NormalsAndRoughnessFollowMapsScalesAndSides) {
  // Red light from the right and green from above, each at 45 degrees.
  add_sun(0, turn({0, 1, 0}, pi / 4)).color = {0.6F, 0, 0};
  add_sun(0, turn({1, 0, 0}, -pi / 4)).color = {0, 0.6F, 0};
  const float full = 0.97F * 0.6F;
  const float flat = full * std::cos(pi / 4);
  // The left half leans right by 45 degrees, and the right half up.
  const auto leaning = add_texture({2, 1, {218, 128, 218, 255, 128, 218, 218, 255}, false});
  const auto bumpy = add_batch(Primitive::quad, {.normal_map = leaning});
  add(bumpy, square(-5, 3));
  add(bumpy, {{-2, 3, 0}, {}, {-2, 2, 1}});
  add(add_batch(Primitive::quad, {.normal_map = leaning, .normal_scale = 0}), square(1, 3));
  const Quat about = turn({0, 1, 0}, pi);
  add(add_batch(Primitive::quad), {{4, 3, 0}, about});
  add(add_batch(Primitive::quad, {.is_two_sided = true}), {{6, 3, 0}, about});
  add(add_batch(Primitive::sphere), {{-3, -2, 0}, {}, {8, 2, 2}});
  add(add_batch(Primitive::cube), {{4, -2, 0}, {}, {2, 2, 0}});
  shoot();
  EXPECT_THAT(seen({-5.5F, 3, 0}), looks(full, full / 2, 0));
  EXPECT_THAT(seen({-4.5F, 3, 0}), looks(full / 2, full, 0));
  EXPECT_THAT(seen({-1.5F, 3, 0}), looks(0, full / 2, 0)) << "mirrored, it leans left";
  EXPECT_THAT(seen({-2.5F, 3, 0}), looks(full / 2, full, 0));
  EXPECT_THAT(seen({0.5F, 3, 0}), looks(flat, flat, 0));
  EXPECT_THAT(seen({4, 3, 0}), looks(0, 0, 0)) << "a back is not drawn";
  EXPECT_THAT(seen({6, 3, 0}), looks(flat, flat, 0));
  // On the ellipsoid, half way to its tip, the normal is along (2/16, 0, 0.866).
  EXPECT_NEAR(seen({-1, -2, 0}).x, flat * (0.125 + 0.866) / 0.875, 0.015);
  EXPECT_THAT(seen({4, -2, 0}), looks(flat, flat, 0)) << "a cube that is squashed flat";

  // Seen and lit head on, a metal gives its colour times 1 / (4 roughness^4).
  frame_.instances.clear();
  frame_.lights.clear();
  add_sun(0.1F);
  const auto finishes = add_texture({2, 1, {0, 128, 255, 255, 0, 255, 0, 255}, false});
  add(add_batch(Primitive::quad, {.roughness_map = finishes}), square(0, 0), {1, 0.5F, 0})
      .metallic = 1;
  shoot();
  EXPECT_THAT(seen({-0.5F, 0, 0}), looks(0.394F, 0.197F, 0));
  EXPECT_THAT(seen({0.5F, 0, 0}), looks(0.097F, 0.049F, 0.001F, 0.004F));
}

TEST_F(RendererSurface, BlendsFromFarToNearAndSmoothsEdges) {
  const auto solid = add_batch(Primitive::quad, {.is_unlit = true});
  const auto glass = add_batch(Primitive::quad, {.blend = Blend::transparent, .is_unlit = true});
  const auto glow = add_batch(Primitive::quad, {.blend = Blend::additive, .is_unlit = true});
  add(glass, square(-5, 3, 3), {0.8F, 0, 0, 0.5F});
  add(glass, square(-5, 3, 1), {0, 0, 0.8F, 0.5F});
  add(glass, square(-5, 3, 2), {0, 0.8F, 0, 0.5F});
  shoot();
  EXPECT_THAT(seen({-5, 3, 0}), looks(0.4F, 0.2F, 0.1F));
  EXPECT_EQ(statistics().draw_calls, 3U) << "the sky, the three panes, and tone mapping";

  add(glow, square(-2, 3, 3), {0.4F, 0, 0, 0.5F});
  add(glass, square(-2, 3, 2), {0, 0, 0, 0.5F});
  add(glow, square(-2, 3, 1), green);
  add(solid, square(-2, 3, 0), blue);
  add(glass, square(-2, 3, -1), {1, 1, 1, 0.9F});

  frame_.particles = {{{{}, {1, 3, 0}}, red, 2},
                      {{{}, {4, 3, 2}}, {0, 0.6F, 0, 0.5F}, 2, frame::none, false},
                      {{{}, {4, 3, 1}}, blue, 2, frame::none, false},
                      {{{}, {4, -3, 0}}, {0.6F, 0.6F, 0.6F}, 2, add_texture(quarters())}};
  frame_.lines = {{{-8, -0.05F, 0}, {8, -0.05F, 0}, green}};
  add(solid, square(0, 0, 1), blue);
  add(solid, square(3, 0, 0), blue);
  add(solid, {{-4, -3, 0}, turn({0, 0, 1}, 0.1F), {3, 3, 1}}, red);
  shoot();
  EXPECT_THAT(seen({-2, 3, 0}), looks(0.2F, 0.3F, 0.3F));
  EXPECT_THAT(seen({1, 3, 0}), looks(0.6F, 0, 0));
  EXPECT_THAT(seen({1.5F, 3, 0}), looks(0.2F, 0, 0, 0.05F)) << "a particle is a soft disc";
  EXPECT_THAT(seen({1.9F, 3.9F, 0}), looks(0, 0, 0));
  EXPECT_THAT(seen({4, 3, 0}), looks(0, 0.3F, 0.3F));
  EXPECT_THAT(seen({4.9F, -2.1F, 0}), looks(0, 0.6F, 0));
  EXPECT_THAT(seen({3.1F, -3.9F, 0}), looks(0, 0, 0.6F));
  EXPECT_THAT(pixel(40, 60), looks(0, 0.6F, 0));
  EXPECT_THAT(pixel(80, 60), looks(0, 0, 0.6F)) << "a line is hidden by what is before it";
  EXPECT_THAT(pixel(110, 60), looks(0, 0.6F, 0)) << "but not by what it lies on";

  int partly_covered = 0;
  for (int y = 70; y < 80; ++y) {
    for (int x = 28; x < 50; ++x) partly_covered += std::abs(pixel(x, y).x - 0.3F) < 0.2F ? 1 : 0;
  }
  EXPECT_GE(partly_covered, 12) << "of the 22 pixels along a slanting edge";
}

TEST_F(RendererSurface, WidgetsLieBehindAndBeforeTheSceneInExactColours) {
  frame_.environment.zenith = frame_.environment.horizon = frame_.environment.ground = {0, 0, 0.1F};
  frame_.environment.bloom = 0.1F;
  frame_.camera.exposure = 2;
  const Color pale{1, 0.8F, 0.013F};
  const auto exactly_pale = ElementsAre(255, to_srgb(0.8F), to_srgb(0.013F));
  frame_.widgets = {
      {.layer = Widget::Layer::background, .corner = {10, 10}, .size = {60, 40}, .color = pale},
      {.corner = {38, 28}, .size = {4, 4}, .color = pale},
      {.corner = {100, 10},
       .size = {40, 40},
       .color = red,
       .border_color = green,
       .border = 3,
       .corner_radius = 15},
      {.is_text = true,
       .corner = {10, 70},
       .size = {60, 40},
       .color = pale,
       .text = {.length = 1, .size = 40}},
      {.corner = {100, 70}, .size = {40, 40}, .texture = add_texture(quarters())}};
  frame_.letters = "L";
  shoot();
  EXPECT_THAT(bytes(10, 10), exactly_pale);
  EXPECT_EQ(statistics().draw_calls, 4U) << "the sky, the background, boxes with text, a picture";

  add(add_batch(Primitive::quad, {.is_unlit = true}), square(-4, 3), {0, 0.3F, 0});
  add(add_batch(Primitive::quad, {.blend = Blend::transparent}), square(-2, 3, 0, 1),
      {0, 0, 0, 0.5F});
  shoot();
  EXPECT_THAT(bytes(10, 10), exactly_pale);
  EXPECT_THAT(bytes(69, 49), exactly_pale);
  EXPECT_THAT(pixel(70, 49), looks(0, 0, 0.2F)) << "the sky";
  EXPECT_THAT(pixel(33, 23), looks(0, 0.6F, 0)) << "the scene covers the background";
  EXPECT_THAT(pixel(60, 30), looks(0.5F, 0.4F, 0)) << "which shows through glass";
  EXPECT_THAT(bytes(40, 30), exactly_pale) << "the foreground covers the scene";
  EXPECT_THAT(pixel(120, 30), looks(0.6F, 0, 0));
  EXPECT_THAT(pixel(120, 12), looks(0, 0.6F, 0)) << "the border";
  EXPECT_THAT(pixel(101, 11), looks(0, 0, 0.2F)) << "outside the round corner";
  EXPECT_NEAR(bytes(104, 14)[1], to_srgb(0.6F) * 0.65, 25) << "on its soft edge";
  EXPECT_THAT(bytes(105, 75), ElementsAre(255, 0, 0));
  EXPECT_THAT(bytes(135, 105), ElementsAre(188, 188, 188));

  // An L has its ink at the left and the bottom.
  std::vector<std::pair<int, int>> ink;
  for (int y = 60; y < 120; ++y) {
    for (int x = 0; x < 80; ++x) {
      if (bytes(x, y)[0] == 255) ink.emplace_back(x, y);
    }
  }
  ASSERT_GT(ink.size(), 50U);
  EXPECT_LE(ink.front().first, ink.back().first - 8);
  EXPECT_THAT(bytes(ink.front().first, ink.back().second), exactly_pale);
  EXPECT_THAT(pixel(ink.back().first, ink.front().second), looks(0, 0, 0.2F));

  // At twice the size, with 40 spare pixels on each side.
  picture_ = renderer_->capture(frame_, 1, 400, 240).value();
  EXPECT_THAT(bytes(39, 100), ElementsAre(0, 0, 0));
  EXPECT_THAT(pixel(40, 100), looks(0, 0, 0.2F));
  EXPECT_THAT(pixel(359, 239), looks(0, 0, 0.2F));
  EXPECT_THAT(bytes(360, 100), ElementsAre(0, 0, 0));
  EXPECT_THAT(bytes(60, 20), exactly_pale);
  EXPECT_THAT(pixel(106, 46), looks(0, 0.6F, 0));
}

}  // namespace
}  // namespace magnetar::testing
