#include "blueprint/nodes/geometry/rotations.hpp"

#include "blueprint/nodes/maths/lanes.hpp"
#include "maths/rotation.hpp"

namespace magnetar::nodes {
namespace {

using maths::Rotation;
using maths::widen;
using maths::x_axis;
using maths::y_axis;
using maths::z_axis;

Rotation rotation_of(Any<"T"> value) {
  return Rotation(holds_transform(value) ? held<Transform>(value).rotation : held<Quat>(value));
}

}  // namespace

Quat rotation_from_axis_angle(Vec3 axis, double angle) {
  return Rotation::around(widen(axis), angle).quat();
}

void rotation_to_axis_angle(Quat rotation, Out<Vec3> axis, Out<double> angle) {
  const Rotation turn(rotation);
  axis = turn.axis().vec3();
  angle = turn.angle();
}

Quat rotation_from_euler(double pitch, double yaw, double roll) {
  return Rotation::of({pitch, yaw, roll}).quat();
}

void rotation_to_euler(Quat rotation, Out<double> pitch, Out<double> yaw, Out<double> roll) {
  const Rotation::Euler angles = Rotation(rotation).euler();
  pitch = angles.pitch;
  yaw = angles.yaw;
  roll = angles.roll;
}

Quat rotation_between(Vec3 from, Vec3 to) {
  return Rotation::between(widen(from), widen(to)).quat();
}

Quat look_rotation(Vec3 forward, Vec3 up) {
  return Rotation::looking(widen(forward), widen(up)).quat();
}

Quat combine_rotations(Quat first, Quat second) {
  return (Rotation(second) * Rotation(first)).quat();
}

Quat inverse_rotation(Quat rotation) { return Rotation(rotation).inverse().quat(); }

Vec3 rotate_vector(Quat rotation, Vec3 vector) {
  return (Rotation(rotation) * widen(vector)).vec3();
}

Vec3 unrotate_vector(Quat rotation, Vec3 vector) {
  return (Rotation(rotation).inverse() * widen(vector)).vec3();
}

Vec3 forward_vector(Any<"T"> value) { return (rotation_of(value) * -z_axis).vec3(); }
Vec3 right_vector(Any<"T"> value) { return (rotation_of(value) * x_axis).vec3(); }
Vec3 up_vector(Any<"T"> value) { return (rotation_of(value) * y_axis).vec3(); }

}  // namespace magnetar::nodes
