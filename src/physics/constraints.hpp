#pragma once

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
}

namespace magnetar::physics {

struct FixedConstraint {
  Entity other = Entity::none;
  bool collides = false;

  bool operator==(const FixedConstraint&) const = default;
  void note(const Sync& sync) const;
};
MAGNETAR_DECLARE(
    component<FixedConstraint>("FixedConstraint", "Welds a body to another, as they stand.")
        .field<&FixedConstraint::other>("other", "The other body, or null for the world.")
        .field<&FixedConstraint::collides>("collides", "Whether the two still collide.")
        .synced<&FixedConstraint::note, &FixedConstraint::note>());

struct HingeConstraint {
  Entity other = Entity::none;
  bool collides = false;
  Vec3 anchor;
  Vec3 axis{0, 1, 0};
  bool has_limits = false;
  double min_angle = -1.5;
  double max_angle = 1.5;
  bool has_motor = false;
  double motor_speed = 0;
  double motor_torque = 1000;

  bool operator==(const HingeConstraint&) const = default;
  [[nodiscard]] std::string_view fault() const;
  void note(const Sync& sync) const;
};
MAGNETAR_DECLARE(
    component<HingeConstraint>("HingeConstraint", "Lets a body only turn round an axis, as a door.")
        .field<&HingeConstraint::other>("other", "The other body, or null for the world.")
        .field<&HingeConstraint::collides>("collides", "Whether the two still collide.")
        .field<&HingeConstraint::anchor>("anchor", "A point on the axis, in this entity's space.")
        .field<&HingeConstraint::axis>("axis", "Its direction, in this entity's space.")
        .field<&HingeConstraint::has_limits>("has_limits")
        .field<&HingeConstraint::min_angle>("min_angle", "From -pi to 0.")
        .angle()
        .field<&HingeConstraint::max_angle>("max_angle", "From 0 to pi.")
        .angle()
        .field<&HingeConstraint::has_motor>("has_motor")
        .field<&HingeConstraint::motor_speed>("motor_speed", "In radians a second.")
        .angle()
        .field<&HingeConstraint::motor_torque>("motor_torque", "The most that the motor gives.")
        .checked<&HingeConstraint::fault>()
        .synced<&HingeConstraint::note, &HingeConstraint::note>());

struct DistanceConstraint {
  Entity other = Entity::none;
  bool collides = true;
  Vec3 anchor;
  Vec3 other_anchor;
  double min_distance = 0;
  double max_distance = 1;

  bool operator==(const DistanceConstraint&) const = default;
  [[nodiscard]] std::string_view fault() const;
  void note(const Sync& sync) const;
};
MAGNETAR_DECLARE(
    component<DistanceConstraint>("DistanceConstraint", "Ties a body to another by a rope or rod.")
        .field<&DistanceConstraint::other>("other", "The other body, or null for the world.")
        .field<&DistanceConstraint::collides>("collides", "Whether the two still collide.")
        .field<&DistanceConstraint::anchor>("anchor", "One end, in this entity's space.")
        .field<&DistanceConstraint::other_anchor>("other_anchor",
                                                  "The other end, in the space of `other`.")
        .field<&DistanceConstraint::min_distance>("min_distance")
        .field<&DistanceConstraint::max_distance>("max_distance")
        .checked<&DistanceConstraint::fault>()
        .synced<&DistanceConstraint::note, &DistanceConstraint::note>());

double hinge_angle(const Context& context, Entity target);
MAGNETAR_DECLARE(data_node<hinge_angle>("hinge_angle",
                                        "How far a hinge has turned since it was joined, from -pi "
                                        "to pi.")
                     .inputs("target = self")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

}  // namespace magnetar::physics
