#include "blueprint/nodes/geometry/transforms.hpp"

#include "maths/rotation.hpp"

namespace magnetar::nodes {
namespace {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;

Vec3 unscaled(Vec4d vector, Vec3 scale) {
  return lanewise([](double a, double b) { return b == 0 ? 0 : a / b; }, vector, widen(scale))
      .vec3();
}

}  // namespace

Vec3 transform_point(const Transform& transform, Vec3 point) {
  const Vec4d scaled = widen(point) * widen(transform.scale);
  return (Rotation(transform.rotation) * scaled + widen(transform.position)).vec3();
}

Vec3 inverse_transform_point(const Transform& transform, Vec3 point) {
  const Vec4d offset = widen(point) - widen(transform.position);
  return unscaled(Rotation(transform.rotation).inverse() * offset, transform.scale);
}

Vec3 transform_direction(const Transform& transform, Vec3 direction) {
  return (Rotation(transform.rotation) * widen(direction)).vec3();
}

Vec3 inverse_transform_direction(const Transform& transform, Vec3 direction) {
  return (Rotation(transform.rotation).inverse() * widen(direction)).vec3();
}

Transform compose_transforms(const Transform& parent, const Transform& child) {
  return {transform_point(parent, child.position),
          (Rotation(parent.rotation) * Rotation(child.rotation)).quat(),
          (widen(parent.scale) * widen(child.scale)).vec3()};
}

Transform relative_transform(const Transform& parent, const Transform& transform) {
  return {inverse_transform_point(parent, transform.position),
          (Rotation(parent.rotation).inverse() * Rotation(transform.rotation)).quat(),
          unscaled(widen(transform.scale), parent.scale)};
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
