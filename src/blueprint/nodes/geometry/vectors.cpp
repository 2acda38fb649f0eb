#include "blueprint/nodes/geometry/vectors.hpp"

#include <algorithm>

#include "blueprint/nodes/maths/lanes.hpp"
#include "magnetar/detail/arithmetic.hpp"
#include "maths/intervals.hpp"
#include "maths/rotation.hpp"

namespace magnetar::nodes {
namespace {

using maths::Rotation;
using maths::widen;

Vec4d flattened(Vec4d vector, Vec4d normal) { return vector - projected(vector, normal); }

// Adding 0 turns -0 into 0, whose sign would otherwise make pi of no angle, or -pi of pi.
double angle_to_point(double x, double y) { return maths::atan2(y + 0.0, x + 0.0); }

}  // namespace

double dot(Any<"T"> a, Any<"T"> b) { return dot(lanes_of(a), lanes_of(b)); }

double cross_2d(Vec2 a, Vec2 b) { return cross(widen(a), widen(b)).z; }

double length(Any<"T"> value) { return length(lanes_of(value)); }

double length_squared(Any<"T"> value) { return dot(value, value); }

double distance(Any<"T"> a, Any<"T"> b) { return typed::distance(lanes_of(a), lanes_of(b)); }

double distance_squared(Any<"T"> a, Any<"T"> b) {
  return typed::distance_squared(lanes_of(a), lanes_of(b));
}

void normalize(Any<"T"> value, AnyOut<"T"> result) {
  if (holds_quat(value)) {
    held<Quat>(result) = Rotation(held<Quat>(value)).quat();
  } else {
    set_lanes(result, normalized(lanes_of(value)));
  }
}

void direction_to(Any<"T"> from, Any<"T"> to, AnyOut<"T"> result) {
  set_lanes(result, typed::direction_to(lanes_of(from), lanes_of(to)));
}

void with_length(Any<"T"> value, double length, AnyOut<"T"> result) {
  set_lanes(result, typed::with_length(lanes_of(value), length));
}

void clamp_length(Any<"T"> value, double min, double max, AnyOut<"T"> result) {
  set_lanes(result, typed::clamp_length(lanes_of(value), min, max));
}

void project(Any<"T"> value, Any<"T"> onto, AnyOut<"T"> result) {
  set_lanes(result, projected(lanes_of(value), lanes_of(onto)));
}

void project_on_plane(Any<"T"> value, Any<"T"> normal, AnyOut<"T"> result) {
  set_lanes(result, flattened(lanes_of(value), lanes_of(normal)));
}

void reflect(Any<"T"> value, Any<"T"> normal, AnyOut<"T"> result) {
  set_lanes(result, lanes_of(value) - projected(lanes_of(value), lanes_of(normal)) * 2);
}

double angle_between(Any<"T"> a, Any<"T"> b) {
  if (holds_quat(a)) return Rotation(held<Quat>(a)).angle_to(Rotation(held<Quat>(b)));
  return angle_between(lanes_of(a), lanes_of(b));
}

double signed_angle(Vec3 from, Vec3 to, Vec3 axis) {
  const Vec4d normal = normalized(widen(axis));
  const Vec4d a = flattened(widen(from), normal);
  const Vec4d b = flattened(widen(to), normal);
  return angle_to_point(dot(a, b), dot(cross(a, b), normal));
}

double signed_angle_2d(Vec2 from, Vec2 to) {
  return angle_to_point(dot(widen(from), widen(to)), cross_2d(from, to));
}

double angle_of(Vec2 value) { return angle_to_point(value.x, value.y); }

Vec2 direction_from_angle(double angle) {
  return Vec4d{maths::cos(angle), maths::sin(angle)}.vec2();
}

Vec2 rotate_2d(Vec2 value, double angle) {
  return (widen(value) * maths::cos(angle) + widen(perpendicular(value)) * maths::sin(angle))
      .vec2();
}

}  // namespace magnetar::nodes
