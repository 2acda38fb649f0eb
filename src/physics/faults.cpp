// What each component refuses. What also depends on its scale or the project is in body_plan.cpp.

#include <numbers>

#include "physics/character_controller.hpp"
#include "physics/collider.hpp"
#include "physics/constraints.hpp"
#include "physics/rigid_body.hpp"
#include "physics/simulation/limits.hpp"

namespace magnetar::physics {
namespace {

std::string_view capsule_fault(double radius, double height) {
  if (!is_size(radius)) return "radius must be from 0.001 to 100000";
  if (!is_between(height, 2 * radius, largest_size))
    return "height must be from twice the radius to 100000";
  return {};
}

}  // namespace

std::string_view Collider::fault() const {
  if (!is_within(offset, largest_size)) return "each part of offset must be within 100000 of 0";
  if (!is_between(friction, 0, 1000)) return "friction must be from 0 to 1000";
  if (!is_between(bounciness, 0, 1)) return "bounciness must be from 0 to 1";
  switch (shape) {
    case ColliderShape::box:
      return is_size(size) ? "" : "each part of size must be from 0.001 to 100000";
    case ColliderShape::sphere: return is_size(radius) ? "" : "radius must be from 0.001 to 100000";
    case ColliderShape::capsule: return capsule_fault(radius, height);
    case ColliderShape::mesh:
    case ColliderShape::convex_hull: return {};
  }
  return "shape must be Box, Sphere, Capsule, Mesh or ConvexHull";
}

std::string_view RigidBody::fault() const {
  if (motion < BodyMotion::static_ || motion > BodyMotion::dynamic)
    return "motion must be Static, Kinematic or Dynamic";
  if (!is_mass(mass)) return "mass must be from 0.001 to 1e9";
  if (!is_within(velocity, largest_rate)) return "each part of velocity must be within 1e6 of 0";
  if (!is_within(angular_velocity, largest_rate))
    return "each part of angular_velocity must be within 1e6 of 0";
  if (!is_within(force, largest_force)) return "each part of force must be within 1e12 of 0";
  if (!is_within(torque, largest_force)) return "each part of torque must be within 1e12 of 0";
  if (!is_between(damping, 0, largest_rate)) return "damping must be from 0 to 1e6";
  if (!is_between(angular_damping, 0, largest_rate)) return "angular_damping must be from 0 to 1e6";
  if (!is_within(gravity_scale, 1000)) return "gravity_scale must be within 1000 of 0";
  if (lock_x && lock_y && lock_z && lock_rotation_x && lock_rotation_y && lock_rotation_z &&
      motion == BodyMotion::dynamic) {
    return "a Dynamic body cannot have every axis locked; make it Kinematic or Static";
  }
  return {};
}

std::string_view CharacterController::fault() const {
  if (!is_between(max_slope, 0, std::numbers::pi / 2)) return "max_slope must be from 0 to pi / 2";
  if (!is_between(step_height, 0, largest_size)) return "step_height must be from 0 to 100000";
  if (!is_mass(mass)) return "mass must be from 0.001 to 1e9";
  if (!is_between(strength, 0, largest_force)) return "strength must be from 0 to 1e12";
  if (!is_within(gravity_scale, 1000)) return "gravity_scale must be within 1000 of 0";
  if (!is_within(walk_velocity, largest_rate))
    return "each part of walk_velocity must be within 1e6 of 0";
  if (!is_within(vertical_speed, largest_rate)) return "vertical_speed must be within 1e6 of 0";
  return capsule_fault(radius, height);
}

std::string_view HingeConstraint::fault() const {
  if (!is_within(anchor, largest_size)) return "each part of anchor must be within 100000 of 0";
  if (!is_within(axis, farthest) || is_within(axis, 1e-9)) return "axis must be a direction";
  // A little over, so that pi may be rounded up.
  constexpr double half_turn = 3.1416;
  if (!is_between(min_angle, -half_turn, 0)) return "min_angle must be from -pi to 0";
  if (!is_between(max_angle, 0, half_turn)) return "max_angle must be from 0 to pi";
  if (!is_within(motor_speed, largest_rate)) return "motor_speed must be within 1e6 of 0";
  if (!is_between(motor_torque, 0, largest_force)) return "motor_torque must be from 0 to 1e12";
  return {};
}

std::string_view DistanceConstraint::fault() const {
  if (!is_within(anchor, largest_size)) return "each part of anchor must be within 100000 of 0";
  if (!is_within(other_anchor, farthest))
    return "each part of other_anchor must be within 1e9 of 0";
  if (!is_between(min_distance, 0, largest_size)) return "min_distance must be from 0 to 100000";
  if (!is_between(max_distance, min_distance, largest_size))
    return "max_distance must be from min_distance to 100000";
  return {};
}

}  // namespace magnetar::physics
