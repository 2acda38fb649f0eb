#include "blueprint/nodes/geometry/shapes.hpp"

#include <cmath>

#include "blueprint/nodes/maths/lanes.hpp"
#include "maths/intervals.hpp"

namespace magnetar::nodes {
namespace {

using maths::widen;

// A ray that misses has a `reach` that is negative, infinite or NaN.
bool report_hit(Vec3 origin, Vec4d heading, double reach, Out<Vec3> point, Out<double> distance) {
  if (is_zero(heading) || !std::isfinite(reach) || reach < 0) return false;
  point = (widen(origin) + heading * reach).vec3();
  distance = reach;
  return true;
}

}  // namespace

void closest_point_on_line(Any<"T"> point, Any<"T"> origin, Any<"T"> direction,
                           AnyOut<"T"> result) {
  set_lanes(result,
            lanes_of(origin) + projected(lanes_of(point) - lanes_of(origin), lanes_of(direction)));
}

void closest_point_on_segment(Any<"T"> point, Any<"T"> start, Any<"T"> end, AnyOut<"T"> result) {
  const Vec4d first = lanes_of(start);
  const Vec4d span = lanes_of(end) - first;
  const double alpha = is_zero(span) ? 0 : dot(lanes_of(point) - first, span) / dot(span, span);
  set_lanes(result, first + span * maths::clamp(alpha, 0.0, 1.0));
}

double distance_to_plane(Vec3 point, Vec3 plane_point, Vec3 normal) {
  return dot(widen(point) - widen(plane_point), normalized(widen(normal)));
}

bool box_contains(Vec3 center, Vec3 size, Vec3 point) {
  const Vec4d span = (widen(point) - widen(center)) * 2;
  return std::abs(span.x) <= std::abs(size.x) && std::abs(span.y) <= std::abs(size.y) &&
         std::abs(span.z) <= std::abs(size.z);
}

bool ray_hits_plane(Vec3 origin, Vec3 direction, Vec3 plane_point, Vec3 normal, Out<Vec3> point,
                    Out<double> distance) {
  const Vec4d heading = normalized(widen(direction));
  const double reach =
      dot(widen(plane_point) - widen(origin), widen(normal)) / dot(heading, widen(normal));
  return report_hit(origin, heading, reach, point, distance);
}

bool ray_hits_sphere(Vec3 origin, Vec3 direction, Vec3 center, double radius, Out<Vec3> point,
                     Out<double> distance) {
  const Vec4d heading = normalized(widen(direction));
  const Vec4d to_center = widen(center) - widen(origin);
  const double nearest = dot(to_center, heading);
  const Vec4d miss = to_center - heading * nearest;
  const double half_chord = std::sqrt(radius * radius - dot(miss, miss));
  const double reach = nearest >= half_chord ? nearest - half_chord : nearest + half_chord;
  return report_hit(origin, heading, reach, point, distance);
}

}  // namespace magnetar::nodes
