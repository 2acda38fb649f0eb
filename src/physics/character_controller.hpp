#pragma once

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
}

namespace magnetar::physics {

struct CharacterController {
  double radius = 0.3;
  double height = 1.8;
  double max_slope = 0.8;
  double step_height = 0.3;
  double mass = 70;
  double strength = 500;
  double gravity_scale = 1;
  String layer = "default";
  Vec3 walk_velocity;
  double vertical_speed = 0;
  Vec3 velocity;
  bool is_on_ground = false;
  Entity ground = Entity::none;
  Vec3 ground_normal;

  void walk(Vec3 wanted);
  bool jump(double speed);

  bool operator==(const CharacterController&) const = default;
  [[nodiscard]] std::string_view fault() const;
  void push(const Sync& sync) const;
  void withdraw(const Sync& sync) const;
};
MAGNETAR_DECLARE(
    component<CharacterController>(
        "CharacterController",
        "An upright capsule that walks, with its feet at the entity's place.")
        .field<&CharacterController::radius>("radius")
        .field<&CharacterController::height>("height")
        .field<&CharacterController::max_slope>("max_slope", "The steepest it can stand on.")
        .range(0, 1.57)
        .angle()
        .field<&CharacterController::step_height>("step_height", "The highest it steps up or down.")
        .field<&CharacterController::mass>("mass", "What weighs on a body that it stands on.")
        .field<&CharacterController::strength>("strength", "How hard it can push, in newtons.")
        .field<&CharacterController::gravity_scale>("gravity_scale", "How much gravity it feels.")
        .field<&CharacterController::layer>("layer", "One of the project's physics layers.")
        .field<&CharacterController::walk_velocity>("walk_velocity", "How it tries to move.")
        .category("State")
        .field<&CharacterController::vertical_speed>("vertical_speed",
                                                     "Upwards, from jumping and falling.")
        .category("State")
        .field<&CharacterController::velocity>("velocity", "How it really moved in the last step.")
        .category("State")
        .field<&CharacterController::is_on_ground>("is_on_ground", "Whether it stands.")
        .category("State")
        .field<&CharacterController::ground>("ground", "What it stands on, or null.")
        .category("State")
        .field<&CharacterController::ground_normal>("ground_normal", "Which way that faces.")
        .category("State")
        .method(execution_node<&CharacterController::walk>(
                    "walk", "Keeps it walking at this velocity, whose Y is left out.")
                    .inputs("velocity")
                    .category("Physics")
                    .effects(Effects::writes_self | Effects::writes_world | Effects::may_fail))
        .method(execution_node<&CharacterController::jump>(
                    "jump", "Sends it upwards if it is on the ground, and gives whether it was.")
                    .inputs("speed = 5")
                    .category("Physics")
                    .effects(Effects::reads_self | Effects::reads_world | Effects::writes_self |
                             Effects::writes_world | Effects::may_fail))
        .checked<&CharacterController::fault>()
        .synced<&CharacterController::push, &CharacterController::withdraw>()
        .follows_transform());

}  // namespace magnetar::physics
