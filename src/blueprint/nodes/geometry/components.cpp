#include "blueprint/nodes/geometry/components.hpp"

#include <algorithm>

#include "blueprint/nodes/maths/lanes.hpp"

namespace magnetar::nodes {
namespace {

void replace_lane(Any<"T"> value, std::size_t lane, double component, AnyOut<"T"> result) {
  Vec4d lanes = lanes_of(value);
  lanes[lane] = component;
  set_lanes(result, lanes);
}

Vec4d as_vector(Any<"T"> value) {
  const Vec4d lanes = lanes_of(value);
  return holds_float(value) ? Vec4d{lanes.x, lanes.x, lanes.x, lanes.x} : lanes;
}

}  // namespace

void with_x(Any<"T"> value, double x, AnyOut<"T"> result) { replace_lane(value, 0, x, result); }
void with_y(Any<"T"> value, double y, AnyOut<"T"> result) { replace_lane(value, 1, y, result); }
void with_z(Any<"T"> value, double z, AnyOut<"T"> result) { replace_lane(value, 2, z, result); }

Vec2 to_vec2(Any<"T"> value) { return as_vector(value).vec2(); }
Vec3 to_vec3(Any<"T"> value) { return as_vector(value).vec3(); }
Vec4 to_vec4(Any<"T"> value) { return as_vector(value).vec4(); }

double min_component(Any<"T"> value) {
  const Vec4d lanes = lanes_of(value);
  double least = lanes.x;
  for (std::size_t i = 1; i < lane_count(value); ++i) least = std::min(least, lanes[i]);
  return least;
}

double max_component(Any<"T"> value) {
  const Vec4d lanes = lanes_of(value);
  double most = lanes.x;
  for (std::size_t i = 1; i < lane_count(value); ++i) most = std::max(most, lanes[i]);
  return most;
}

}  // namespace magnetar::nodes
