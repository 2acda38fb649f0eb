#include "physics_stage.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_PHYSICS_ON_EVERY_BACKEND(Forces);

// Its moment of inertia is 2/5 m r² = 2.
constexpr const char* ball = R"("Collider": {"shape": "Sphere", "radius": 1},
    "RigidBody": {"mass": 5, "gravity_scale": 0, "damping": 0, "angular_damping": 0})";

TEST_P(Forces, ForcesLastAStepAndImpulsesActAtOnce) {
  blueprint("Pusher", sketch(R"(
    var pushed entity
    var twisted entity
    var levered entity
    var kicked entity
    var spun entity
    var clipped entity
    var wall entity
    begin_play
    > add_force; target ~ pushed; force = [200, 0, 0]
    > add_force; target ~ pushed; force = [100, 0, 0]
    > add_torque; target ~ twisted; torque = [0, 120, 0]
    > add_force_at; target ~ levered; force = [300, 0, 0]; point = [0, 1, 20]
    > add_impulse; target ~ kicked; impulse = [0, 10, 0]
    > add_angular_impulse; target ~ spun; impulse = [6, 0, 0]
    > add_impulse_at; target ~ clipped; impulse = [10, 0, 0]; point = [0, 1, 50]
    > add_impulse; target ~ wall; impulse = [10, 0, 0])"));
  float z = 0;
  for (const char* name : {"pushed", "twisted", "levered", "kicked", "spun", "clipped"}) {
    put(name, {0, 0, z}, ball);
    z += 10;
  }
  put("wall", {0, 0, z}, R"("Collider": {}, "Pusher": {"pushed": "pushed", "twisted": "twisted",
      "levered": "levered", "kicked": "kicked", "spun": "spun", "clipped": "clipped",
      "wall": "wall"})");
  start_game();
  EXPECT_THAT(get<RigidBody>("kicked").velocity, is_near({0, 2, 0}));
  EXPECT_THAT(get<RigidBody>("pushed").velocity, is_near({}));
  run(10);
  const auto expect_motion = [&](const char* name, Vec3 velocity, Vec3 spin) {
    EXPECT_THAT(get<RigidBody>(name).velocity, is_near(velocity)) << name;
    EXPECT_THAT(get<RigidBody>(name).angular_velocity, is_near(spin)) << name;
  };
  expect_motion("pushed", {1, 0, 0}, {});
  expect_motion("twisted", {}, {0, 1, 0});
  expect_motion("levered", {1, 0, 0}, {0, 0, -2.5});
  expect_motion("kicked", {0, 2, 0}, {});
  expect_motion("spun", {}, {3, 0, 0});
  expect_motion("clipped", {2, 0, 0}, {0, 0, -5});
}

TEST_P(Forces, ASpawnedBodyCanBeThrownAtOnceAndASleeperIsWoken) {
  asset("Ball", "prefab", fmt::format(R"("components": {{{}}})", ball));
  blueprint("Thrower", sketch(R"(
    var ball entity
    speed: get:RigidBody.velocity; target ~ ball
    awake: is_body_awake
    begin_play
    > delay; seconds = 1
    > print $awake
    > add_impulse; impulse = [0, 0, 5]
    > made: spawn; prefab = "Ball"
    > set:ball $made
    > set:RigidBody.velocity; target < made; value = [3, 0, 0]
    > add_impulse; target < made; impulse = [5, 0, 0]
    > print $speed
    > delay; seconds = 0.5
    > print $awake)"));
  put("thrower", {0, 10, 0}, std::string(ball) + R"(, "Thrower": {})");
  start_game();
  run(119);
  const Entity thrown = world().read<Entity>(entity("thrower"), "Thrower.ball").value();
  EXPECT_EQ(printed, "false\n(4, 0, 0)\ntrue\n");
  EXPECT_THAT(world().world_transform(thrown).position, is_near({4, 0, 0}));
  EXPECT_THAT(position("thrower"), is_near({0, 10, 1}));
}

}  // namespace
}  // namespace magnetar::testing
