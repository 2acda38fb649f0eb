#include <cmath>

#include "physics_stage.hpp"

namespace magnetar::testing {
namespace {

using Characters = PhysicsTest;
MAGNETAR_PHYSICS_ON_EVERY_BACKEND(Walkers);

constexpr const char* walker = R"("CharacterController": {"walk_velocity": [2, 0, 0]})";

TEST_P(Walkers, WalkAndJumpOnlyFromTheGround) {
  blueprint("Player", sketch(R"(
    standing: get:CharacterController.is_on_ground
    begin_play
    > delay; seconds = 1
    > print $standing
    > call:CharacterController.walk; velocity = [2, 9, 0]
    > first: call:CharacterController.jump; speed = 4.905
    > print $first
    > delay; seconds = 0.25
    > print $standing
    > second: call:CharacterController.jump
    > print $second)"));
  put_floor();
  put("player", {0, 1, 0}, R"("CharacterController": {}, "Player": {})");
  start_game();
  run(59);
  EXPECT_THAT(position("player"), is_near({}, 2e-3));
  EXPECT_EQ(get<CharacterController>("player").ground, entity("floor"));
  run(30);
  EXPECT_NEAR(position("player").y, 4.905 * 4.905 / (2 * gravity), 0.05);
  run(60);
  EXPECT_THAT(position("player"), is_near({3, 0, 0}, 0.01));
  EXPECT_THAT(get<CharacterController>("player").velocity, is_near({2, 0, 0}, 0.01));
  EXPECT_EQ(printed, lines("true true false false"));
}

TEST_F(Characters, ClimbLowStepsAndGentleSlopesOnly) {
  const auto put_ramp = [&](const std::string& name, float z, double angle) {
    put(name, {2, 0, z}, R"("Collider": {"size": [20, 1, 2], "offset": [0, -0.5, 0]})",
        fmt::format(R"("rotation": [0, 0, {}, {}])", std::sin(angle / 2), std::cos(angle / 2)));
    put(name + " walker", {0, 0, z}, walker);
  };
  put_floor();
  put("kerb", {7, 0.125, 0}, R"("Collider": {"size": [10, 0.25, 2]})");
  put("kerb walker", {}, walker);
  put("wall", {7, 0.3F, 5}, R"("Collider": {"size": [10, 0.6, 2]})");
  put("wall walker", {0, 0, 5}, walker);
  put_ramp("gentle", 10, 0.5);
  put_ramp("steep", 15, 1.1);
  start_game();
  run(180);
  EXPECT_GT(position("kerb walker").x, 5.5);
  EXPECT_NEAR(position("kerb walker").y, 0.25, 0.01);
  EXPECT_THAT(position("wall walker"), is_near({1.7F, 0, 5}, 0.01));
  EXPECT_LT(position("steep walker").y, 0.35);
  const Vec3 up_the_slope = position("gentle walker");
  EXPECT_GT(up_the_slope.x, 4.5);
  EXPECT_NEAR(up_the_slope.y, (up_the_slope.x - 2) * std::tan(0.5), 0.06);
  EXPECT_THAT(get<CharacterController>("gentle walker").ground_normal,
              is_near({-std::sin(0.5F), std::cos(0.5F), 0}, 0.01));

  change<CharacterController>("gentle walker").walk({});
  run(60);
  EXPECT_THAT(position("gentle walker"), is_near(up_the_slope, 1e-3));
  change<CharacterController>("gentle walker").walk({-2, 0, 0});
  for (int tick = 0; tick < 60; ++tick) {
    run(1);
    ASSERT_TRUE(get<CharacterController>("gentle walker").is_on_ground) << tick;
  }
}

TEST_F(Characters, PushWhatTheyAreStrongEnoughForAndStopTheRest) {
  put_floor();
  put("light", {2, 0.5, 0}, R"("Collider": {}, "RigidBody": {"mass": 10})");
  put("strong", {}, walker);
  put("heavy", {2, 0.5, 5}, R"("Collider": {}, "RigidBody": {"mass": 1000})");
  put("weak", {0, 0, 5}, walker);
  put("ball", {-3, 1, 10}, R"("Collider": {"shape": "Sphere", "radius": 0.2},
      "RigidBody": {"gravity_scale": 0, "velocity": [5, 0, 0]})");
  put("goalkeeper", {0, 0, 10}, R"("CharacterController": {})");
  put("first", {2, 0, 15}, R"("CharacterController": {})");
  put("second", {0, 0, 15}, walker);
  start_game();
  run(180);
  EXPECT_GT(position("light").x, 4);
  EXPECT_NEAR(position("heavy").x, 2, 0.05);
  EXPECT_NEAR(position("weak").x, 1.2, 0.05);
  EXPECT_LT(position("ball").x, -0.45);
  EXPECT_NEAR(position("goalkeeper").x, 0, 0.1);
  EXPECT_NEAR(position("first").x, 2, 0.05);
  EXPECT_NEAR(position("second").x, 1.4, 0.05);
}

TEST_F(Characters, RideRestAndFallWithWhatTheyStandOn) {
  put_floor();
  put("lift", {0, 1, 0},
      R"("Collider": {"size": [4, 1, 4]}, "RigidBody": {"motion": "Kinematic"})");
  put("rider", {0, 1.5, 0}, R"("CharacterController": {})");
  put("crate", {10, 0.5, 0}, R"("Collider": {}, "RigidBody": {"mass": 20})");
  put("climber", {10, 1, 0}, R"("CharacterController": {})");
  start_game();
  ASSERT_TRUE(run_until_idle());
  change<RigidBody>("lift").velocity = {1, 2, 0};
  run(60);
  EXPECT_THAT(position("rider"), is_near({1, 3.5, 0}, 0.01));
  change<RigidBody>("lift").velocity = {0, -1, 0};
  run(60);
  // It moves before the lift does, so on the way down it is a step behind.
  EXPECT_THAT(position("rider"), is_near({1, 2.5, 0}, 0.02));
  EXPECT_EQ(get<CharacterController>("rider").ground, entity("lift"));
  change<RigidBody>("lift").velocity = {};
  ASSERT_TRUE(run_until_idle());
  world().destroy(entity("lift"));
  ASSERT_TRUE(run_until_idle());
  EXPECT_THAT(position("rider"), is_near({1, 0, 0}, 0.01));

  change<Transform>("rider").position = {-5, 3, 0};
  run(1);
  EXPECT_FALSE(get<CharacterController>("rider").is_on_ground);
  ASSERT_TRUE(run_until_idle());
  EXPECT_THAT(position("rider"), is_near({-5, 0, 0}, 0.01));
}

TEST_F(Characters, ArePushedAsideByAKinematicBodyEvenAtRest) {
  put_floor();
  put("idler", {}, R"("CharacterController": {})");
  put("wall", {-2, 1, 0},
      R"("Collider": {"size": [1, 2, 4]}, "RigidBody": {"motion": "Kinematic"})");
  start_game();
  ASSERT_TRUE(run_until_idle());
  change<RigidBody>("wall").velocity.x = 2;
  run(120);
  EXPECT_THAT(position("idler"), is_near({2.8F, 0, 0}, 0.05));
}

TEST_F(Characters, WeighDownWhatTheyStandOn) {
  put("plank", {}, R"("Collider": {"size": [6, 0.2, 2]}, "RigidBody": {"mass": 30},
      "HingeConstraint": {"axis": [0, 0, 1], "has_limits": true, "min_angle": -0.2})");
  put("child", {2, 0.1F, 0}, R"("CharacterController": {})");
  start_game();
  ASSERT_TRUE(run_until_idle());
  EXPECT_NEAR(get<Transform>("plank").rotation.z, std::sin(-0.1), 0.01);
  EXPECT_EQ(get<CharacterController>("child").ground, entity("plank"));
}

TEST_F(Characters, ACeilingEndsAJump) {
  put_floor();
  put("ceiling", {0, 2.5, 0}, R"("Collider": {"size": [4, 1, 4]})");
  put("jumper", {}, R"("CharacterController": {})");
  start_game();
  run(2);
  ASSERT_TRUE(change<CharacterController>("jumper").jump(10));
  // Two ticks up, and then a fall of 0.2 m takes twelve.
  run(16);
  EXPECT_TRUE(get<CharacterController>("jumper").is_on_ground);
}

}  // namespace
}  // namespace magnetar::testing
