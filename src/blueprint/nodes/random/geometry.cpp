#include "blueprint/nodes/random/geometry.hpp"

#include <algorithm>
#include <cmath>

#include "blueprint/nodes/random/stream.hpp"
#include "magnetar/detail/arithmetic.hpp"
#include "maths/rotation.hpp"

// C++ leaves the order of operands and arguments open, so no expression here draws twice.
namespace magnetar::nodes {
namespace {

using maths::RandomStream;
using maths::Vec4d;
using maths::widen;

Vec4d on_circle(RandomStream stream, double radius) {
  const double angle = maths::tau * stream.fraction();
  return {radius * maths::cos(angle), radius * maths::sin(angle)};
}

// On the unit sphere, at most `depth` below its pole on Z. Slices of equal depth have equal areas.
Vec4d on_cap(RandomStream stream, double depth) {
  const double drop = depth * stream.fraction();
  return on_circle(stream, std::sqrt(drop * (2 - drop))) + Vec4d{.z = 1 - drop};
}

Vec4d in_unit_box(RandomStream stream, std::size_t lanes) {
  Vec4d point;
  for (std::size_t i = 0; i < lanes; ++i) point[i] = stream.fraction();
  return point;
}

}  // namespace

Vec3 random_direction(const Context& context) {
  return on_cap(random_stream_of(context), 2).vec3();
}

Vec2 random_direction_2d(const Context& context) {
  return on_circle(random_stream_of(context), 1).vec2();
}

Vec3 random_direction_in_cone(const Context& context, Vec3 direction, double max_angle) {
  const double depth = 1 - maths::cos(std::min(std::abs(max_angle), maths::pi));
  const Vec4d ahead = -on_cap(random_stream_of(context), depth);
  return (maths::Rotation::looking(widen(direction), maths::y_axis) * ahead).vec3();
}

Vec2 random_point_in_circle(const Context& context, Vec2 center, double radius) {
  RandomStream stream = random_stream_of(context);
  const double reach = radius * std::sqrt(stream.fraction());
  return (widen(center) + on_circle(stream, reach)).vec2();
}

Vec3 random_point_in_sphere(const Context& context, Vec3 center, double radius) {
  RandomStream stream = random_stream_of(context);
  const double reach = radius * maths::cbrt(stream.fraction());
  return (widen(center) + on_cap(stream, 2) * reach).vec3();
}

Vec3 random_point_in_box(const Context& context, Vec3 center, Vec3 size) {
  const Vec4d share = in_unit_box(random_stream_of(context), 3) - Vec4d{0.5, 0.5, 0.5};
  return (widen(center) + widen(size) * share).vec3();
}

Vec2 random_point_in_rect(const Context& context, const Rect& rect) {
  const Vec4d share = in_unit_box(random_stream_of(context), 2);
  return (widen(rect.position) + widen(rect.size) * share).vec2();
}

// Shoemake's method (1992): two circles whose squared radii add up to 1.
Quat random_rotation(const Context& context) {
  RandomStream stream = random_stream_of(context);
  const double share = stream.fraction();
  const Vec4d first = on_circle(stream, std::sqrt(share));
  const Vec4d second = on_circle(stream, std::sqrt(1 - share));
  return Vec4d{first.x, first.y, second.x, second.y}.quat();
}

}  // namespace magnetar::nodes
