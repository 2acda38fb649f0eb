#include <cmath>
#include <numbers>

#include "physics_stage.hpp"

namespace magnetar::testing {
namespace {

using Constraints = PhysicsTest;
MAGNETAR_PHYSICS_ON_EVERY_BACKEND(Hinges);

TEST_F(Constraints, AWeldHoldsUntilItOrTheOtherGoes) {
  put("pinned", {0, 5, 0}, R"("Collider": {}, "RigidBody": {}, "FixedConstraint": {})");
  put("post", {5, 5, 0}, R"("Collider": {"offset": [0, 1, 0]})", R"("rotation": [0, 0.6, 0, 0.8])");
  put("sign", {5.5, 6, 0},
      R"("Collider": {}, "RigidBody": {}, "FixedConstraint": {"other": "post"})",
      R"("rotation": [0.6, 0, 0, 0.8])");
  start_game();
  ASSERT_TRUE(run_until_idle());
  EXPECT_THAT(position("pinned"), is_near({0, 5, 0}, 1e-3));
  EXPECT_THAT(position("sign"), is_near({5.5, 6, 0}, 1e-3));
  EXPECT_NEAR(get<Transform>("sign").rotation.x, 0.6, 1e-3);

  change<RigidBody>("sign").mass = 2;
  change<Transform>("post").position.z = 1;
  ASSERT_TRUE(run_until_idle());
  EXPECT_THAT(position("sign"), is_near({5.5, 6, 1}, 1e-2));

  world().remove<physics::FixedConstraint>(entity("pinned"));
  world().destroy(entity("post"));
  run(61);
  EXPECT_NEAR(position("pinned").y, 5 - gravity / 2, 0.1);
  EXPECT_NEAR(position("sign").y, 6 - gravity / 2, 0.1);
}

TEST_F(Constraints, WeldedBodiesShareAnImpulse) {
  put("a", {}, R"("Collider": {},
      "RigidBody": {"gravity_scale": 0, "damping": 0, "velocity": [4, 0, 0]})");
  put("b", {0.5, 0, 0}, R"("Collider": {}, "FixedConstraint": {"other": "a"},
      "RigidBody": {"gravity_scale": 0, "damping": 0, "mass": 3})");
  start_game();
  run(60);
  EXPECT_THAT(position("a"), is_near({1, 0, 0}, 1e-2));
  EXPECT_THAT(position("b"), is_near({1.5, 0, 0}, 1e-2));
}

TEST_F(Constraints, ARodSwingsWithAPendulumsPeriodAndARopeGoesSlack) {
  put("bob", {0.2F, 8.01F, 0}, R"("RigidBody": {"damping": 0},
      "DistanceConstraint": {"other_anchor": [0, 10, 0], "min_distance": 2, "max_distance": 2})");
  put("hook", {5, 10, 0}, R"("Collider": {})", R"("scale": [2, 2, 2])");
  put("lamp", {5, 8, 0}, R"("Collider": {}, "RigidBody": {}, "DistanceConstraint": {
      "other": "hook", "anchor": [0, 0.5, 0], "other_anchor": [0, -0.5, 0], "max_distance": 3})");
  start_game();
  run(20);
  EXPECT_NEAR(get<RigidBody>("lamp").velocity.y, -gravity / 3, 0.05);
  run(static_cast<int>(std::numbers::pi * std::sqrt(2 / gravity) / tick_length) - 20);
  EXPECT_THAT(position("bob"), is_near({-0.2F, 8.01F, 0}, 0.01));
  EXPECT_NEAR(position("lamp").y, 5.5, 0.01);
  change<physics::DistanceConstraint>("lamp").max_distance = 4;
  run(60);
  EXPECT_NEAR(position("lamp").y, 4.5, 0.01);
}

TEST_P(Hinges, StopAtTheirLimitsAndTurnWithTheirMotors) {
  blueprint("Gauge", sketch(R"(
    fn read
    result result float
    angle: hinge_angle
    entry
    > return; result < angle)"));
  put("flap", {1, 5, 0}, R"("Collider": {"size": [2, 0.1, 1]}, "RigidBody": {}, "Gauge": {},
      "HingeConstraint": {"anchor": [-1, 0, 0], "axis": [0, 0, 1], "has_limits": true,
                          "min_angle": -0.5})");
  put("frame", {10, 5, 0}, R"("Collider": {})");
  put("wheel", {10, 5, 0}, R"("Collider": {}, "RigidBody": {}, "Gauge": {},
      "HingeConstraint": {"other": "frame", "has_motor": true, "motor_speed": 2})");
  // A cube's moment of inertia is m a² / 6.
  put("weak", {20, 5, 0}, R"("Collider": {}, "RigidBody": {"mass": 6, "angular_damping": 0},
      "HingeConstraint": {"has_motor": true, "motor_speed": 50, "motor_torque": 3})");
  start_game();
  run(60);
  const auto angle = [&](const char* name) {
    return world().call<double>(entity(name), "Gauge.read").value();
  };
  EXPECT_NEAR(angle("flap"), -0.5, 0.01);
  EXPECT_THAT(position("flap"), is_near({std::cos(0.5F), 5 - std::sin(0.5F), 0}, 0.01));
  EXPECT_NEAR(angle("wheel"), 2, 0.01);
  EXPECT_NEAR(get<RigidBody>("weak").angular_velocity.y, 3, 0.01);
  change<physics::HingeConstraint>("wheel").motor_speed = -1;
  change<Collider>("wheel").size.y = 2;
  run(30);
  EXPECT_NEAR(angle("wheel"), 1.5, 0.01);
}

}  // namespace
}  // namespace magnetar::testing
