#include "maths/transform.hpp"

namespace magnetar::maths {
namespace {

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

Transform compose(const Transform& parent, const Transform& child) {
  return {transform_point(parent, child.position),
          (Rotation(parent.rotation) * Rotation(child.rotation)).quat(),
          (widen(parent.scale) * widen(child.scale)).vec3()};
}

Transform relative(const Transform& parent, const Transform& transform) {
  return {inverse_transform_point(parent, transform.position),
          (Rotation(parent.rotation).inverse() * Rotation(transform.rotation)).quat(),
          unscaled(widen(transform.scale), parent.scale)};
}

// Finite floats cannot overflow a double, so only a lane that is not finite makes the sum so.
bool is_finite(const Transform& transform) {
  const Vec4d sum = widen(transform.position) + widen(transform.rotation) + widen(transform.scale);
  return std::isfinite(sum.x + sum.y + sum.z + sum.w);
}

}  // namespace magnetar::maths
