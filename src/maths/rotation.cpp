#include "maths/rotation.hpp"

#include <algorithm>

#include "magnetar/detail/arithmetic.hpp"

namespace magnetar::maths {
namespace {

// Below this sine, 32-bit directions are parallel but for rounding.
constexpr double parallel = 1e-7;

// At right angles to `direction`: as near as can be to `wanted`, or else to `otherwise`.
Vec4d perpendicular(Vec4d direction, Vec4d wanted, Vec4d otherwise) {
  const Vec4d rest = wanted - projected(wanted, direction);
  return normalized(length(rest) > parallel ? rest : otherwise - projected(otherwise, direction));
}

// Each row is the quaternion times one of its own components. The largest loses least to rounding.
Rotation from_axes(Vec4d x, Vec4d y, Vec4d z) {
  const Vec4d rows[] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
  std::size_t best = 3;
  for (std::size_t i = 0; i < 3; ++i) {
    if (rows[i][i] > rows[best][best]) best = i;
  }
  return Rotation(rows[best]);
}

}  // namespace

Rotation Rotation::around(Vec4d axis, double angle) {
  if (is_zero(axis)) return {};
  Vec4d lanes = normalized(axis) * sin(angle / 2);
  lanes.w = cos(angle / 2);
  return Rotation(lanes);
}

Rotation Rotation::between(Vec4d from, Vec4d to) {
  const Vec4d normal = cross(normalized(from), normalized(to));
  // Any axis would reverse a direction. About Y, a character turns round and stays upright.
  const bool reverses = length(normal) < parallel && dot(from, to) < 0;
  return around(reverses ? perpendicular(from, y_axis, x_axis) : normal, angle_between(from, to));
}

Rotation Rotation::looking(Vec4d forward, Vec4d up) {
  if (is_zero(forward)) return {};
  const Vec4d back = -normalized(forward);
  const Vec4d side = cross(normalized(up), back);
  const Vec4d right =
      length(side) < parallel ? perpendicular(back, x_axis, z_axis) : normalized(side);
  return from_axes(right, cross(back, right), back);
}

Rotation Rotation::of(Euler angles) {
  return around(y_axis, angles.yaw) * around(x_axis, angles.pitch) * around(z_axis, angles.roll);
}

Rotation::Euler Rotation::euler() const {
  const Vec4d right = *this * x_axis;
  const Vec4d back = *this * z_axis;
  const double level = length(Vec4d{back.x, back.z});
  // Straight up or down, yaw and roll are the same turn, and only rounding would tell them apart.
  const bool is_vertical = level < 1e-6;
  return {atan2(0 - back.y, level),
          is_vertical ? atan2(0 - right.z, right.x) : atan2(back.x, back.z),
          is_vertical ? 0 : atan2(right.y, (*this * y_axis).y)};
}

Rotation Rotation::inverse() const {
  Rotation undone;
  undone.lanes_ = -vector_part() + Vec4d{.w = lanes_.w};
  return undone;
}

double Rotation::angle() const { return 2 * atan2(length(vector_part()), abs(lanes_.w)); }

Vec4d Rotation::axis() const {
  if (is_zero(vector_part())) return y_axis;
  return normalized(lanes_.w < 0 ? -vector_part() : vector_part());
}

double Rotation::angle_to(Rotation other) const { return (other * inverse()).angle(); }

Rotation Rotation::towards(Rotation other, double alpha) const {
  const Rotation whole = other * inverse();
  return around(whole.axis(), whole.angle() * alpha) * *this;
}

Rotation Rotation::operator*(Rotation first) const {
  const Vec4d a = vector_part();
  const Vec4d b = first.vector_part();
  Rotation product;
  product.lanes_ = b * lanes_.w + a * first.lanes_.w + cross(a, b);
  product.lanes_.w = lanes_.w * first.lanes_.w - dot(a, b);
  return product;
}

Vec4d Rotation::operator*(Vec4d vector) const {
  const Vec4d twice = cross(vector_part(), vector) * 2;
  return vector + twice * lanes_.w + cross(vector_part(), twice);
}

}  // namespace magnetar::maths
