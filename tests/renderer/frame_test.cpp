#include <cmath>
#include <numbers>
#include <random>

#include "renderer/studio.hpp"

namespace magnetar::testing {
namespace {

using frame::Affine;
using frame::Blend;
using frame::Primitive;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using RendererFrame = Studio;

constexpr float pi = std::numbers::pi_v<float>;
constexpr Color red{0.6F, 0, 0};

Affine shifted(float x, float y) { return {{{{1, 0, 0, x}, {0, 1, 0, y}, {0, 0, 1, 0}}}}; }

// A square whose bottom follows joint 0, and whose top follows 1 and 2 equally.
std::shared_ptr<const frame::Mesh> skinned_square() {
  frame::Mesh mesh = *frame::primitive(Primitive::quad);
  for (const frame::Vertex& vertex : mesh.vertices) {
    mesh.influences.push_back(vertex.position.y < 0 ? frame::Influence{{0, 60000}}
                                                    : frame::Influence{{1, 2}, {0.5F, 0.5F}});
  }
  return std::make_shared<frame::Mesh>(mesh);
}

TEST_F(RendererFrame, EverythingIsDrawnAtItsMoment) {
  const auto quad = add_batch(Primitive::quad, {.is_unlit = true});
  add(quad, {{6, 4, 0}}, red).place.before.position = {-2, 4, 0};
  // A bar that turns a quarter as it grows. Its first quaternion is the long way from the second.
  add(quad, {{-4, 0, 0}, turn({0, 0, 1}, pi / 2), {6, 0.5F, 1}}, red).place.before = {
      {-4, 0, 0}, {0, 0, 0, -1}, {2, 0.5F, 1}};
  frame_.particles = {{{{0, -4, 0}, {4, -4, 0}}, red, 2}};
  add(add_batch(Primitive::quad), {{4, 0, 0}, {}, {6, 2, 1}});
  frame_.lights = {{.place = {{{2, 0, 1}}, {{6, 0, 1}}},
                    .color = {0, 0.5F, 0},
                    .kind = frame::Light::Kind::point}};
  shoot(0);
  EXPECT_THAT(seen({-2, 4, 0}), looks(0.6F, 0, 0));
  shoot(0.5F);
  EXPECT_THAT(seen({2, 4, 0}), looks(0.6F, 0, 0));
  EXPECT_THAT(seen({6, 4, 0}), looks(0, 0, 0));
  EXPECT_THAT(seen({-2.8F, 1.2F, 0}), looks(0.6F, 0, 0));
  EXPECT_THAT(seen({-2.4F, 1.6F, 0}), looks(0, 0, 0));
  EXPECT_THAT(seen({2, -4, 0}), looks(0.6F, 0, 0));
  EXPECT_THAT(seen({4, 0, 0}), looks(0, 0.485F, 0));

  frame_.camera.place.before.position.y = 4;
  shoot(0.25F);
  EXPECT_THAT(pixel(80, 50), looks(0.6F, 0, 0)) << "at (0, 4), seen from a height of 3";
}

TEST_F(RendererFrame, JointsMoveAMeshItsBoundsAndItsShadow) {
  add_sun(0.7F, turn({0, 1, 0}, -pi / 4)).shadow_distance = 30;
  add(add_batch(Primitive::quad), {.scale = {40, 40, 1}});
  // The entity is far out of sight, and only its joints bring the mesh back.
  frame::Instance& instance =
      add(add_batch(skinned_square()), {{100, 0, 3}, {}, {2, 2, 1}}, {1, 0, 0});
  instance.first_joint = 1;
  instance.joint_count = 3;
  frame_.joints = {{},
                   {shifted(-52, 0), shifted(-52, 0)},
                   {shifted(-52, 0), shifted(-52, 1)},
                   {shifted(-52, 0), shifted(-52, 3)}};
  const float lit = 0.97F * 0.7F * std::cos(pi / 4);
  shoot();
  EXPECT_THAT(seen({-4, 4.8F, 3}), looks(lit, 0, 0));
  EXPECT_THAT(seen({-4, 5.2F, 3}), looks(lit, lit, lit));
  EXPECT_THAT(seen({-4, -1.2F, 3}), looks(lit, lit, lit));
  EXPECT_THAT(seen({-1, 4.5F, 0}), looks(0, 0, 0)) << "its shadow";
  shoot(0.5F);
  EXPECT_THAT(seen({-4, 2.8F, 3}), looks(lit, 0, 0));
  EXPECT_THAT(seen({-4, 3.2F, 3}), looks(lit, lit, lit));

  // Joints that turn it to face the sun turn its normals too.
  const float half = std::sqrt(0.5F);
  const Affine turned{{{{half, 0, -half, -52}, {0, 1, 0, 0}, {half, 0, half, 0}}}};
  frame_.joints.assign(4, {turned, turned});
  instance.place = still({{48, 0, 3}});
  shoot();
  EXPECT_THAT(seen({-4, 0, 3}), looks(0.97F * 0.7F, 0, 0));

  instance.place = still({{2, 2, 3}});
  instance.first_joint = 2;
  shoot();
  EXPECT_THAT(seen({2, 2, 3}), looks(lit, 0, 0)) << "with too few joints it is drawn as stored";
}

TEST_F(RendererFrame, ACrowdIsCulledAndTakesFewCallsAndEachResourceIsUploadedOnce) {
  auto mesh = std::make_shared<frame::Mesh>(*frame::primitive(Primitive::quad));
  const auto map = add_texture({1, 1, {255, 255, 255, 255}});
  add_batch(mesh, {.color_map = map, .is_unlit = true});
  add_batch(mesh, {.color_map = map, .tiling = {2, 2}, .is_unlit = true});
  add_batch(Primitive::diamond, {.blend = Blend::additive, .is_unlit = true});
  add_batch(Primitive::diamond, {.blend = Blend::additive, .is_two_sided = true, .is_unlit = true});
  for (int at = 0; at < 10000; ++at) {
    const auto [y, x] = std::div(at, 100);
    add(at % 4,
        {{static_cast<float>(x) - 49.5F, static_cast<float>(y) - 49.5F, static_cast<float>(at % 7)},
         {},
         {0.4F, 0.4F, 0.4F}},
        red);
  }
  add(0, {{0, 0, 11}});
  add(0, {{0, 0, -95}});
  shoot();
  EXPECT_EQ(statistics().instances, 16U * 12);
  EXPECT_EQ(statistics().draw_calls, 4U + 2) << "a call for each batch, the sky and tone mapping";
  EXPECT_THAT(seen({-7.5F, 5.5F, 0}), looks(0.6F, 0, 0));
  EXPECT_EQ(statistics().uploads, 3U);

  // A mesh that lies far from its origin is culled by where it is, and not by where that is.
  frame::Mesh aside = *mesh;
  for (frame::Vertex& vertex : aside.vertices) vertex.position.x += 20;
  const frame::Frame crowd = frame_;
  add(add_batch(std::make_shared<frame::Mesh>(aside), {.is_unlit = true}),
      {{0, -40, 8}, turn({0, 0, 1}, pi / 2), {2, 2, 2}}, {0, 0.6F, 0});
  add(4, {});
  shoot();
  EXPECT_EQ(statistics().instances, 16U * 12 + 1);
  EXPECT_THAT(seen({}), looks(0, 0.6F, 0));

  frame_ = crowd;
  frame_.camera = {.place = still({.position = {0, 0, 120}})};
  add_sun(1).shadow_distance = 200;
  shoot();
  EXPECT_EQ(statistics().instances, 10002U);
  EXPECT_LE(statistics().draw_calls, 4U + 2 + 2 * 4) << "and two kinds of caster in each cascade";
  EXPECT_EQ(statistics().uploads, 4U);

  const frame::Frame kept = frame_;
  frame_.clear();
  shoot();
  frame_ = kept;
  shoot();
  EXPECT_EQ(statistics().uploads, 4U) << "what is held stays, though a frame may not use it";
  EXPECT_EQ(statistics().resident, 3U);
}

TEST_F(RendererFrame, WhatNobodyHoldsIsFreedAndNeverMistakenForItsSuccessor) {
  add(add_batch(Primitive::quad, {.color_map = 0, .is_unlit = true}), {}, {0.6F, 0.6F, 0.6F});
  frame::Texture place;  // one address for them all
  for (const std::uint8_t level : {0, 255, 0}) {
    place = {1, 1, {level, 255, 0, 255}};
    frame_.resources.textures = {{&place, [](const frame::Texture*) {}}};
    shoot();
    EXPECT_THAT(seen({}), looks(level == 0 ? 0 : 0.6F, 0.6F, 0));
    EXPECT_EQ(statistics().resident, 2U);
  }
  frame_.clear();
  shoot();
  EXPECT_EQ(statistics().resident, 1U);
}

TEST_F(RendererFrame, NonsenseIsLeftOutAndSpoilsNothingElse) {
  frame_.environment.bloom = 0.01F;
  add_sun(0.5F).shadow_distance = 30;
  const auto quad = add_batch(Primitive::quad);
  add(quad, {{-6, 4, 5}}, {1, 0, 0});

  frame::Mesh torn = *frame::primitive(Primitive::quad);
  torn.indices.insert(torn.indices.end(), {0, 1, 4'000'000'000, 2});
  for (frame::Vertex& vertex : torn.vertices) vertex.normal = {NAN, 0, 0};
  add(add_batch(std::make_shared<frame::Mesh>(torn), {.color_map = add_texture({9, 9, {1, 2, 3}})}),
      {{-3, 4, 0}}, {0, 1, 0});
  add(add_batch(std::make_shared<frame::Mesh>()), {});
  add(add_batch(nullptr, {.normal_map = 77}), {});
  add(99, {});
  add(quad, {.position = {NAN, 0, 0}});
  add(quad, {.scale = {}});
  add(quad, {.scale = {INFINITY, 1, 1}});
  add(quad, {{0, 4, 0}, {0, 0, 0, 0}}, {NAN, -1, 1}).place.before.position.x = NAN;
  frame::Instance& skinned = add(add_batch(skinned_square()), {{3, 4, 0}});
  skinned.first_joint = skinned.joint_count = UINT32_MAX;
  frame_.lights.push_back({.place = still({{NAN, 0, 0}}), .kind = frame::Light::Kind::point});
  frame_.lights.push_back({.color = {NAN, NAN, NAN}});
  frame_.particles = {{{}, red, NAN}, {{{}, {0, -4, 0}}, red, 2, 12345}};
  frame_.lines = {{{}, {INFINITY, 0, 0}, red}};
  frame_.widgets = {{.size = {NAN, 5}},
                    {.corner = {0, 110}, .size = {9, 9}, .color = red, .texture = 55}};
  shoot(NAN);
  shoot();
  EXPECT_THAT(seen({-6, 4, 0}), looks(0.485F, 0, 0));
  EXPECT_THAT(seen({-3, 4, 0}), looks(0, 0.485F, 0));
  EXPECT_THAT(seen({0, 4, 0}), looks(0, 0, 0.485F));
  EXPECT_THAT(seen({0, -4, 0}), looks(0.6F, 0, 0));
  EXPECT_THAT(seen({}), looks(0, 0, 0));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("2 of a mesh's triangles"), HasSubstr("9 by 9")));

  const frame::Camera camera = frame_.camera;
  frame_.camera = {still({{NAN, 0, 0}, {NAN, 0, 0, 0}}), NAN, NAN, NAN, NAN, NAN};
  frame_.environment = {.zenith = {0.5F, NAN, -1}, .sky_light = NAN, .fog = NAN, .bloom = NAN};
  frame_.screen = {0, NAN};
  shoot();
  EXPECT_GT(pixel(80, 20).x, 0.4);
  frame_.camera = camera;
  frame_.screen = {width, height};

  // Extreme numbers, anywhere, leave the foreground as it is and the layers silent.
  constexpr std::array extremes{NAN, INFINITY, -INFINITY, 0.F, -1.F, 1e-40F, 1e11F, -3e38F};
  std::seed_seq seed{6};
  std::mt19937 random(seed);
  const frame::Frame base = frame_;
  for (int round = 0; round < 60; ++round) {
    frame_ = base;
    auto& [place, color, range, inner, outer, reach, kind] = frame_.lights[0];
    kind = static_cast<frame::Light::Kind>(round % 3);
    frame::Instance& first = frame_.instances[0];
    frame::Camera& eye = frame_.camera;
    for (float* number :
         {&eye.near, &eye.far, &eye.height, &eye.field_of_view, &eye.exposure,
          &eye.place.now.position.z, &place.now.rotation.x, &color.x, &range, &inner, &outer,
          &reach, &first.roughness, &first.metallic, &first.emissive.y, &first.place.now.scale.x,
          &frame_.environment.fog, &frame_.environment.bloom}) {
      if (random() % 4 == 0) *number = extremes[random() % extremes.size()];
    }
    shoot(0.5F);
    ASSERT_THAT(pixel(4, 114), looks(0.6F, 0, 0)) << "round " << round;
  }

  EXPECT_THAT(renderer_->capture(frame_, 1, 0, 10).error_or(""), HasSubstr("cannot be 0 by 10"));
  EXPECT_THAT(renderer_->capture(frame_, 1, 9000, 1).error_or(""), HasSubstr("from 1 to 8192"));
  EXPECT_THAT(renderer_->present(frame_, 1).error_or(""), HasSubstr("no window"));
  EXPECT_EQ(renderer_->capture(frame_, 1, 1, 1).value().pixels.size(), 4U);
}

}  // namespace
}  // namespace magnetar::testing
