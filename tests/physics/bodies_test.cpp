#include <cmath>

#include "physics_stage.hpp"
#include "support/allocation_count.hpp"

namespace magnetar::testing {
namespace {

using Bodies = PhysicsTest;

constexpr const char* crate = R"("Collider": {}, "RigidBody": {})";

TEST_F(Bodies, FallAsTheFormulaSays) {
  put("stone", {0, 100, 0}, R"("Collider": {}, "RigidBody": {"damping": 0})");
  put("feather", {5, 100, 0}, R"("RigidBody": {"damping": 0, "gravity_scale": 0.5})");
  put("slowed", {10, 0, 0},
      R"("RigidBody": {"damping": 2, "gravity_scale": 0, "velocity": [6, 0, 0],
                       "angular_damping": 1, "angular_velocity": [0, 3, 0]})");
  start_game();
  run(60);
  // Each step adds to the velocity first, so n steps fall by g dt² n (n + 1) / 2.
  const double drop = gravity * tick_length * tick_length * 60 * 61 / 2;
  EXPECT_NEAR(position("stone").y, 100 - drop, 1e-3);
  EXPECT_NEAR(get<RigidBody>("stone").velocity.y, -gravity, 1e-4);
  EXPECT_NEAR(position("feather").y, 100 - drop / 2, 1e-3);
  EXPECT_NEAR(get<RigidBody>("slowed").velocity.x, 6 * std::pow(1 - 2 * tick_length, 60), 1e-4);
  EXPECT_NEAR(get<RigidBody>("slowed").angular_velocity.y, 3 * std::pow(1 - tick_length, 60), 1e-4);
}

TEST_F(Bodies, BounceWithTheirShareOfTheSpeed) {
  put_floor();
  put("ball", {0, 5.5, 0},
      R"("Collider": {"shape": "Sphere", "bounciness": 0.6}, "RigidBody": {"damping": 0})");
  start_game();
  for (int tick = 0; tick < 100 && get<RigidBody>("ball").velocity.y <= 0; ++tick) run(1);
  EXPECT_NEAR(get<RigidBody>("ball").velocity.y, 0.6 * std::sqrt(2 * gravity * 5), 0.2);
  for (int tick = 0; tick < 100 && get<RigidBody>("ball").velocity.y > 0; ++tick) run(1);
  EXPECT_NEAR(position("ball").y - 0.5, 0.6 * 0.6 * 5, 0.15);
}

TEST_F(Bodies, SlideAsFarAsFrictionLetsThemAndShareMomentum) {
  put_floor();
  put("rough", {0, 0.5, 0},
      R"("Collider": {}, "RigidBody": {"damping": 0, "velocity": [5, 0, 0]})");
  put("light", {0, 0.5, 5},
      R"("Collider": {"friction": 0}, "RigidBody": {"damping": 0, "velocity": [4, 0, 0]})");
  put("heavy", {2, 0.5, 5},
      R"("Collider": {"friction": 0}, "RigidBody": {"damping": 0, "mass": 3})");
  start_game();
  run(120);
  EXPECT_NEAR(position("rough").x, 5 * 5 / (2 * 0.5 * gravity), 0.1);
  EXPECT_NEAR(get<RigidBody>("light").velocity.x, 1, 0.02);
  EXPECT_NEAR(get<RigidBody>("heavy").velocity.x, 1, 0.02);
}

TEST_F(Bodies, ShapesFollowTheirScaleInTheWorld) {
  put_floor();
  put("box", {0, 3, 0}, crate, R"("scale": [1, -3, 1])");
  put("sphere", {5, 3, 0}, R"("Collider": {"shape": "Sphere"}, "RigidBody": {})",
      R"("scale": [1, 1, 4])");
  put("capsule", {10, 3, 0},
      R"("Collider": {"shape": "Capsule", "height": 3, "offset": [0, 0.25, 0]},
         "RigidBody": {"lock_rotation_x": true, "lock_rotation_z": true})");
  put("group", {20, 1, 0}, "", R"("scale": [2, 2, 2], "rotation": [0, 0.7071068, 0, 0.7071068])",
      R"("crate": {"components": {"Transform": {"position": [1, 2, 0]},
                                  "Collider": {}, "RigidBody": {}}})");
  start_game();
  ASSERT_TRUE(run_until_idle());
  EXPECT_NEAR(position("box").y, 1.5, slop);
  EXPECT_NEAR(position("sphere").y, 2, slop);
  EXPECT_NEAR(position("capsule").y, 1.25, slop);
  EXPECT_THAT(position("group/crate"), is_near({20, 1, -2}, slop));
  EXPECT_THAT(get<Transform>("group/crate").position, is_near({1, 0, 0}, slop));
  EXPECT_EQ(get<Transform>("group/crate").scale, (Vec3{1, 1, 1}));

  change<Transform>("box").scale = {1, 1, 1};
  ASSERT_TRUE(run_until_idle());
  EXPECT_NEAR(position("box").y, 0.5, slop);
}

TEST_F(Bodies, AParentCarriesItsCollidersButNotItsDynamicChildren) {
  put_floor();
  put("cart", {0, 0.5, 0},
      R"("Collider": {"friction": 0}, "RigidBody": {"damping": 0, "velocity": [1, 0, 0]})", "",
      R"("bumper": {"components": {"Transform": {"position": [0.5, 0, 0]}, "Collider": {}}},
         "dropped": {"components": {"Transform": {"position": [0, 0, 3]},
                                    "Collider": {}, "RigidBody": {}}})");
  start_game();
  run(120);
  EXPECT_THAT(position("cart/bumper"), is_near({2.5, 0.5, 0}, slop));
  EXPECT_THAT(position("cart/dropped"), is_near({0, 0.5, 3}, slop));
}

TEST_F(Bodies, LockedAxesStayPut) {
  put("bead", {0, 0, 0},
      R"("RigidBody": {"lock_y": true, "lock_z": true, "lock_rotation_x": true, "damping": 0,
           "angular_damping": 0, "velocity": [1, 2, 3], "angular_velocity": [1, 2, 0]})");
  start_game();
  run(60);
  EXPECT_THAT(position("bead"), is_near({1, 0, 0}));
  EXPECT_THAT(get<RigidBody>("bead").angular_velocity, is_near({0, 2, 0}));
}

TEST_F(Bodies, OnlyAContinuousOneCannotSkipThroughAWall) {
  put("wall", {10, 0, 0}, R"("Collider": {"size": [0.1, 10, 10]})");
  put("plain", {0, 0, 0}, R"("Collider": {"shape": "Sphere", "radius": 0.05},
      "RigidBody": {"velocity": [240, 0, 0], "gravity_scale": 0})");
  put("careful", {0, 0, 1}, R"("Collider": {"shape": "Sphere", "radius": 0.05},
      "RigidBody": {"velocity": [240, 0, 0], "gravity_scale": 0, "is_continuous": true})");
  start_game();
  run(10);
  EXPECT_GT(position("plain").x, 30);
  EXPECT_NEAR(position("careful").x, 9.9, slop);
}

TEST_F(Bodies, WritingATransformTeleportsADynamicOneAndPushesWithAKinematicOne) {
  put_floor();
  put("crate", {20, 0.5, 0}, crate);
  put("pusher", {0, 0.5, 0}, R"("Collider": {}, "RigidBody": {"motion": "Kinematic"})");
  start_game();
  ASSERT_TRUE(run_until_idle());
  change<Transform>("crate").position = {1.5, 0.5, 0};
  run(1);
  EXPECT_THAT(position("crate"), is_near({1.5, 0.5, 0}, slop));
  EXPECT_THAT(get<RigidBody>("crate").velocity, is_near({}, 0.01));
  for (int tick = 1; tick <= 60; ++tick) {
    change<Transform>("pusher").position.x = static_cast<float>(tick) / 20;
    run(1);
  }
  EXPECT_EQ(position("pusher"), (Vec3{3, 0.5, 0}));
  EXPECT_NEAR(position("crate").x, 4, 2 * slop);
  EXPECT_NEAR(get<RigidBody>("crate").velocity.x, 3, 0.05);
  EXPECT_TRUE(run_until_idle());
}

TEST_F(Bodies, AKinematicOneKeepsItsVelocityHoweverSlow) {
  put("lift", {}, R"("Collider": {}, "RigidBody": {"motion": "Kinematic",
      "velocity": [0, 0.01, 0], "angular_velocity": [0, 0.005, 0]})");
  start_game();
  run(120);
  EXPECT_THAT(position("lift"), is_near({0, 0.02, 0}, 1e-5));
  EXPECT_NEAR(get<Transform>("lift").rotation.y, std::sin(0.005), 1e-5);
}

TEST_F(Bodies, SleepersAreLeftAloneUntilWhatHoldsThemUpChanges) {
  put_floor();
  put("shelf", {0, 2, 0}, R"("Collider": {})");
  put("low", {0, 3, 0}, crate);
  put("high", {0, 4, 0}, crate);
  start_game();
  EXPECT_TRUE(game->is_busy());
  ASSERT_TRUE(run_until_idle());
  std::vector<Entity> changed;
  world().take_changes<RigidBody>(changed);
  run(5);
  world().take_changes<RigidBody>(changed);
  EXPECT_THAT(changed, ::testing::IsEmpty());

  change<Transform>("shelf").position.y = 1;
  ASSERT_TRUE(run_until_idle());
  EXPECT_NEAR(position("high").y, 3, 2 * slop);
  world().destroy(entity("shelf"));
  ASSERT_TRUE(run_until_idle());
  EXPECT_NEAR(position("high").y, 1.5, 2 * slop);
}

TEST_F(Bodies, NothingStepsWhilePausedHoweverManyComeAndGo) {
  settings("max_bodies = 101");
  put("stone", {0, 100, 0}, crate);
  start_game();
  world().set_paused(true);
  for (int round = 0; round < 300; ++round) {
    std::vector<Entity> made;
    for (int i = 0; i < 100; ++i) world().add<Collider>(made.emplace_back(world().create()));
    run(1);
    for (const Entity each : made) world().destroy(each);
    run(1);
  }
  EXPECT_EQ(position("stone").y, 100);
  EXPECT_FALSE(game->is_busy());
  world().set_paused(false);
  run(1);
  EXPECT_NEAR(get<RigidBody>("stone").velocity.y, -gravity * tick_length, 1e-3);
}

TEST_F(Bodies, LayersAndGravityComeFromTheProject) {
  settings(R"(gravity = [0, -2, 0]
              layers = ["ghost", "spirit_floor"]
              [physics.collides_with]
              ghost = ["spirit_floor"])");
  put_floor();
  put("cellar", {0, -3.5, 0}, R"("Collider": {"size": [9, 1, 9], "layer": "spirit_floor"})");
  put("ghost", {0, 1, 0}, R"("Collider": {"layer": "ghost"}, "RigidBody": {"damping": 0})");
  put("crate", {3, 1, 0}, crate);
  start_game();
  run(60);
  EXPECT_NEAR(get<RigidBody>("ghost").velocity.y, -2, 1e-4);
  ASSERT_TRUE(run_until_idle());
  EXPECT_NEAR(position("ghost").y, -2.5, slop);
  EXPECT_NEAR(position("crate").y, 0.5, slop);
}

TEST_F(Bodies, ARestartedSubsystemGoesOnFromTheComponents) {
  put("stone", {0, 100, 0}, R"("Collider": {}, "RigidBody": {"damping": 0})");
  start_game();
  run(30);
  ASSERT_TRUE(world().restart_subsystem("physics"));
  run(30);
  EXPECT_NEAR(get<RigidBody>("stone").velocity.y, -gravity, 1e-4);
}

TEST_F(Bodies, ASteadyTickAllocatesNothing) {
  blueprint("Counter", sketch("var n int\non_collision_stay\n> set:n n + 1"));
  put_floor(R"("Counter": {})");
  put("crate", {0, 0.5, 0}, R"("Collider": {}, "RigidBody": {"can_sleep": false})");
  put("walker", {3, 0, 0}, R"("CharacterController": {"walk_velocity": [1, 0, 0]})");
  start_game();
  run(60);
  const std::size_t before = allocation_count();
  run(60);
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(world().read<std::int64_t>(entity("floor"), "Counter.n"), 2 * 119);
}

TEST_F(Bodies, AGameWithoutAnyHasTheSameHashWithoutTheLibrary) {
  put("thing", {1, 2, 3}, "");
  start_game();
  run(2);
  const std::uint64_t with = game->world_hash();
  options.libraries.pop_back();
  folder.write("magnetar.toml", "");
  start_game();
  run(2);
  EXPECT_EQ(game->world_hash(), with);
}

}  // namespace
}  // namespace magnetar::testing
