#include <limits>

#include "physics_stage.hpp"

namespace magnetar::testing {
namespace {

class BadPhysics : public ::testing::Test, public PhysicsStage {};

// The line of the log that names the entity.
std::string line_about(const std::string& log, const std::string& name) {
  const std::size_t at = log.find("'" + name + "'");
  if (at == std::string::npos) return "nothing";
  const std::size_t start = log.rfind('\n', at) + 1;
  return log.substr(start, log.find('\n', at) - start);
}

using Cases = std::vector<std::pair<std::string, std::string>>;

void put_cases(PhysicsStage& stage, const Cases& cases) {
  for (std::size_t i = 0; i < cases.size(); ++i)
    stage.put(fmt::format("case {}", i), {}, cases[i].first);
}

void expect_errors(const std::string& log, const Cases& cases) {
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_THAT(line_about(log, fmt::format("case {}", i)),
                ::testing::AllOf(HasSubstr("Main.scene.json"), HasSubstr(cases[i].second)));
  }
}

TEST_F(BadPhysics, ASceneWithWrongValuesDoesNotLoad) {
  const Cases cases = {
      {R"("Collider": {"size": [1, 0, 1]})", "size must be"},
      {R"("Collider": {"shape": "Sphere", "radius": -1})", "radius must be"},
      {R"("Collider": {"shape": "Capsule", "height": 0.5})", "twice the radius"},
      {R"("Collider": {"bounciness": 2})", "bounciness must be"},
      {R"("RigidBody": {"mass": 0})", "mass must be"},
      {R"("RigidBody": {"mass": 1e300})", "mass must be"},
      {R"("RigidBody": {"velocity": [1e30, 0, 0]})", "velocity must be"},
      {R"("RigidBody": {"lock_x": true, "lock_y": true, "lock_z": true, "lock_rotation_x": true,
           "lock_rotation_y": true, "lock_rotation_z": true})",
       "every axis locked"},
      {R"("CharacterController": {"radius": 0})", "radius must be"},
      {R"("HingeConstraint": {"axis": [0, 0, 0]})", "axis must be"},
      {R"("HingeConstraint": {"min_angle": 1})", "min_angle must be"},
      {R"("DistanceConstraint": {"min_distance": 2})", "max_distance must be"}};
  put_cases(*this, cases);
  EXPECT_FALSE(load_scene());
  expect_errors(logged, cases);
}

TEST_F(BadPhysics, WhatDoesNotFitTogetherIsReportedAndTheRestRuns) {
  settings(R"(layers = ["enemy"])");
  const Cases cases = {
      {R"("Collider": {"layer": "enemi"})", "no physics layer 'enemi'; did you mean 'enemy'"},
      {R"("Collider": {}, "CharacterController": {})", "cannot also have a Collider"},
      {R"("RigidBody": {}, "FixedConstraint": {"other": "case 2"})", "the entity itself"},
      {R"("RigidBody": {}, "HingeConstraint": {"other": "empty"})", "'other' has no body"},
      {R"("DistanceConstraint": {})", "the entity has no body"}};
  put_cases(*this, cases);
  put("empty", {}, "");
  put("flat", {}, R"("Collider": {"shape": "Sphere"})", R"("scale": [1, 0, 1])");
  put("far", {1e20F, 0, 0}, R"("Collider": {})");
  start_game();
  run(60);
  expect_errors(logged, cases);
  EXPECT_THAT(line_about(logged, "flat"), HasSubstr("at a scale of [1, 0, 1]"));
  EXPECT_THAT(line_about(logged, "far"), HasSubstr("within 1e9 metres"));
  EXPECT_NEAR(position("case 3").y, -gravity / 2, 0.1);
}

TEST_F(BadPhysics, ABodyIsBackOnceItsValuesArePutRight) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  put_floor();
  put("crate", {0, 5, 0}, R"("Collider": {}, "RigidBody": {})");
  start_game();
  change<RigidBody>("crate").velocity.x = nan;
  run(5);
  EXPECT_THAT(logged, HasSubstr("entity 'crate': RigidBody: each part of velocity"));
  change<RigidBody>("crate").velocity.x = 0;
  change<Transform>("crate").position.y = nan;
  run(5);
  EXPECT_THAT(logged, HasSubstr("its transform holds a NaN"));
  change<Transform>("crate").position.y = 5;
  ASSERT_TRUE(run_until_idle());
  EXPECT_NEAR(position("crate").y, 0.5, slop);
}

TEST_F(BadPhysics, TheLargestValuesAllowedStayFinite) {
  put_floor();
  put("speck", {0, 0.001F, 0}, R"("Collider": {"size": [0.001, 0.001, 0.001], "friction": 1000},
      "RigidBody": {"mass": 0.001, "force": [1e12, -1e12, 0], "torque": [1e12, 1e12, 1e12],
                    "is_continuous": true})");
  put("mountain", {0, 1, 0}, R"("Collider": {"size": [1e5, 0.001, 1e5], "bounciness": 1},
      "RigidBody": {"mass": 1e9, "velocity": [0, -1e6, 0], "angular_velocity": [1e6, 0, 1e6]})");
  put("needle", {}, R"("Collider": {"shape": "Capsule", "radius": 0.001, "height": 1e5},
      "RigidBody": {"gravity_scale": 1000, "torque": [0, 1e12, 0]},
      "DistanceConstraint": {"other_anchor": [1e9, 0, 0]})");
  put("sprinter", {}, R"("CharacterController": {"walk_velocity": [1e6, 0, 1e6], "radius": 0.001,
      "step_height": 1e5, "strength": 1e12, "mass": 1e9, "vertical_speed": -1e6})");
  start_game();
  run(120);
  EXPECT_EQ(logged, "");
}

TEST_F(BadPhysics, RunningOutOfRoomNamesTheSetting) {
  put_floor();
  for (int i = 0; i < 60; ++i) {
    put(fmt::format("crate {}", i), {0.01F * static_cast<float>(i), 0.5, 0},
        R"("Collider": {}, "RigidBody": {})");
  }
  for (const auto& [table, hint] :
       Cases{{"max_bodies = 60", "raise max_bodies under [physics]"},
             {"max_contacts = 4", "max_contacts under [physics]"},
             {"max_contacts = 300", "raise max_contacts under [physics]"},
             {"max_body_pairs = 4\nmax_contacts = 30", "max_contacts under [physics]"}}) {
    logged.clear();
    settings(table);
    start_game();
    run(3);
    EXPECT_THAT(logged, HasSubstr(hint)) << table;
  }
}

TEST_F(BadPhysics, WrongSettingsStopTheGameFromLoading) {
  std::string many = "layers = [";
  for (int i = 0; i < 32; ++i) many += fmt::format("'layer {}', ", i);
  for (const auto& [table, error] :
       Cases{{"gravity = [0, 1e20, 0]", "gravity must be"},
             {"max_bodies = 0", "max_bodies must be"},
             {"max_body_pairs = 3", "max_body_pairs must be"},
             {"collides_with = {default = ['ghost']}", "no physics layer 'ghost'"},
             {many + "]", "there can be 32 layers"}}) {
    logged.clear();
    settings(table);
    EXPECT_FALSE(load_scene());
    EXPECT_THAT(logged, ::testing::AllOf(HasSubstr("magnetar.toml"), HasSubstr(error)));
  }
}

MAGNETAR_PHYSICS_ON_EVERY_BACKEND(BadPhysicsNodes);

TEST_P(BadPhysicsNodes, EndOnlyTheirActivation) {
  const Cases cases = {
      {"add_force; force ~ make_vec3(0.0 / 0.0, 0, 0)", "the force must be"},
      {"add_impulse; impulse = [1e30, 0, 0]", "the impulse must be"},
      {"add_impulse_at; point = [1e30, 0, 0]", "the point must be"},
      {"add_torque; target ~ nobody", "the target is not valid"},
      {"add_force; target ~ empty", "the target has no RigidBody"},
      {"ray_cast", "cannot be zero"},
      {"ray_cast; direction = [1, 0, 0]; max_distance = -1", "max_distance must be"},
      {R"(ray_cast; direction = [1, 0, 0]; layers = ["x"])", "no physics layer 'x'"},
      {"print $ball\nball: overlap_sphere; radius = 0", "radius must be"},
      {"print $box\nbox: overlap_box; size = [1, -1, 1]", "size must be"},
      {"print $seen\nseen: can_see", "the target is not valid"},
      {"print hinge_angle(empty)", "has no HingeConstraint"},
      {"call:CharacterController.jump; target ~ walker; speed = -1", "the speed must be"},
      {"call:CharacterController.walk; target ~ walker; velocity = [1e9, 0, 0]",
       "the velocity must be"}};
  std::string text = "var nobody entity\nvar empty entity\nvar walker entity\n";
  for (std::size_t i = 0; i < cases.size(); ++i)
    text += fmt::format("event:try{}\n> {}\n", i, cases[i].first);
  blueprint("Clumsy", sketch(text));
  put("clumsy", {}, R"("RigidBody": {}, "Clumsy": {"empty": "empty", "walker": "walker"})");
  put("empty", {}, "");
  put("walker", {5, 0, 0}, R"("CharacterController": {})");
  start_game();
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_FALSE(world().call(entity("clumsy"), fmt::format("Clumsy.try{}", i)));
    EXPECT_THAT(std::exchange(logged, {}),
                ::testing::AllOf(HasSubstr("Clumsy.bp.json"), HasSubstr(cases[i].second)));
  }
  run(1);
  EXPECT_THAT(get<RigidBody>("clumsy").velocity, is_near({0, -gravity / 60, 0}, 1e-3));
}

}  // namespace
}  // namespace magnetar::testing
