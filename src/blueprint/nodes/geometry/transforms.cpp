#include "blueprint/nodes/geometry/transforms.hpp"

#include "maths/transform.hpp"

namespace magnetar::nodes {
namespace {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;

}  // namespace

Vec3 transform_point(const Transform& transform, Vec3 point) {
  return maths::transform_point(transform, point);
}

Vec3 inverse_transform_point(const Transform& transform, Vec3 point) {
  return maths::inverse_transform_point(transform, point);
}

Vec3 transform_direction(const Transform& transform, Vec3 direction) {
  return (Rotation(transform.rotation) * widen(direction)).vec3();
}

Vec3 inverse_transform_direction(const Transform& transform, Vec3 direction) {
  return (Rotation(transform.rotation).inverse() * widen(direction)).vec3();
}

Transform compose_transforms(const Transform& parent, const Transform& child) {
  return maths::compose(parent, child);
}

Transform relative_transform(const Transform& parent, const Transform& transform) {
  return maths::relative(parent, transform);
}

Transform inverse_transform(const Transform& transform) {
  return relative_transform(transform, Transform());
}

Transform look_at(const Transform& transform, Vec3 target, Vec3 up) {
  const Vec4d forward = widen(target) - widen(transform.position);
  if (is_zero(forward)) return transform;
  return {transform.position, Rotation::looking(forward, widen(up)).quat(), transform.scale};
}

Transform translate_local(const Transform& transform, Vec3 offset) {
  const Vec4d moved = widen(transform.position) + Rotation(transform.rotation) * widen(offset);
  return {moved.vec3(), transform.rotation, transform.scale};
}

Transform rotate_local(const Transform& transform, Quat rotation) {
  return {transform.position, (Rotation(transform.rotation) * Rotation(rotation)).quat(),
          transform.scale};
}

Transform rotate_around(const Transform& transform, Vec3 pivot, Quat rotation) {
  const Rotation turn(rotation);
  const Vec4d swung = widen(pivot) + turn * (widen(transform.position) - widen(pivot));
  return {swung.vec3(), (turn * Rotation(transform.rotation)).quat(), transform.scale};
}

}  // namespace magnetar::nodes
