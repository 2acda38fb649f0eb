#pragma once

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
}

namespace magnetar::physics {

enum class BodyMotion { static_, kinematic, dynamic };
MAGNETAR_DECLARE(
    enumeration<BodyMotion>("BodyMotion",
                            "What moves a body: nothing, the game alone, or forces and collisions.")
        .value("Static", BodyMotion::static_)
        .value("Kinematic", BodyMotion::kinematic)
        .value("Dynamic", BodyMotion::dynamic));

struct RigidBody {
  Vec3 velocity;
  Vec3 angular_velocity;
  Vec3 force;
  Vec3 torque;
  double mass = 1;
  double damping = 0.05;
  double angular_damping = 0.05;
  double gravity_scale = 1;
  BodyMotion motion = BodyMotion::dynamic;
  bool lock_x = false;
  bool lock_y = false;
  bool lock_z = false;
  bool lock_rotation_x = false;
  bool lock_rotation_y = false;
  bool lock_rotation_z = false;
  bool is_continuous = false;
  bool can_sleep = true;

  bool operator==(const RigidBody&) const = default;
  [[nodiscard]] std::string_view fault() const;
  void push(const Sync& sync) const;
  void withdraw(const Sync& sync) const;
};
MAGNETAR_DECLARE(
    component<RigidBody>("RigidBody", "Lets an entity move, push and be pushed.")
        .field<&RigidBody::motion>("motion")
        .field<&RigidBody::mass>("mass", "In kilograms.")
        .field<&RigidBody::velocity>("velocity", "In the world, in metres a second.")
        .category("State")
        .field<&RigidBody::angular_velocity>("angular_velocity",
                                             "Round the world's axes, in radians a second.")
        .category("State")
        .field<&RigidBody::damping>("damping", "How fast its velocity dies away, per second.")
        .range(0)
        .field<&RigidBody::angular_damping>("angular_damping", "Likewise, its spin.")
        .range(0)
        .field<&RigidBody::gravity_scale>("gravity_scale", "How much gravity it feels.")
        .field<&RigidBody::lock_x>("lock_x", "It cannot move along the world's X axis.")
        .category("Locks")
        .field<&RigidBody::lock_y>("lock_y")
        .category("Locks")
        .field<&RigidBody::lock_z>("lock_z")
        .category("Locks")
        .field<&RigidBody::lock_rotation_x>("lock_rotation_x",
                                            "It cannot turn round the world's X axis.")
        .category("Locks")
        .field<&RigidBody::lock_rotation_y>("lock_rotation_y")
        .category("Locks")
        .field<&RigidBody::lock_rotation_z>("lock_rotation_z")
        .category("Locks")
        .field<&RigidBody::is_continuous>("is_continuous",
                                          "However fast it is, it cannot skip through a wall.")
        .field<&RigidBody::can_sleep>("can_sleep", "At rest, it sleeps until it is disturbed.")
        .field<&RigidBody::force>("force", "What has been added for the next step, in newtons.")
        .category("State")
        .field<&RigidBody::torque>("torque", "Likewise, in newton metres.")
        .category("State")
        .checked<&RigidBody::fault>()
        .synced<&RigidBody::push, &RigidBody::withdraw>()
        .follows_transform());

bool is_body_awake(const Context& context, Entity target);
MAGNETAR_DECLARE(data_node<is_body_awake>("is_body_awake",
                                          "Whether a body is moving, or has only just stopped.")
                     .inputs("target = self")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

}  // namespace magnetar::physics
