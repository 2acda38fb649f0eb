#include "blueprint/nodes/geometry/rects.hpp"

#include <cmath>

#include "magnetar/detail/arithmetic.hpp"

namespace magnetar::nodes {
namespace {

Vec2 far_corner(const Rect& rect) { return maths::add(rect.position, rect.size); }
Vec2 half_of(Vec2 size) { return {size.x / 2, size.y / 2}; }

bool is_below(Vec2 a, Vec2 b) { return a.x < b.x && a.y < b.y; }
bool is_at_most(Vec2 a, Vec2 b) { return a.x <= b.x && a.y <= b.y; }

Vec2 shared_min(const Rect& a, const Rect& b) { return maths::max(rect_min(a), rect_min(b)); }
Vec2 shared_max(const Rect& a, const Rect& b) { return maths::min(rect_max(a), rect_max(b)); }

}  // namespace

Rect rect_from_corners(Vec2 a, Vec2 b) {
  return {maths::min(a, b), maths::abs(maths::subtract(b, a))};
}

Rect rect_from_center(Vec2 center, Vec2 size) {
  return {maths::subtract(center, half_of(maths::abs(size))), maths::abs(size)};
}

Vec2 rect_min(const Rect& rect) { return maths::min(rect.position, far_corner(rect)); }

Vec2 rect_max(const Rect& rect) { return maths::max(rect.position, far_corner(rect)); }

Vec2 rect_center(const Rect& rect) { return maths::add(rect.position, half_of(rect.size)); }

double rect_area(const Rect& rect) { return std::abs(double{rect.size.x} * rect.size.y); }

bool rect_contains(const Rect& rect, Vec2 point) {
  return is_at_most(rect_min(rect), point) && is_below(point, rect_max(rect));
}

bool rect_encloses(const Rect& rect, const Rect& inner) {
  return is_at_most(rect_min(rect), rect_min(inner)) && is_at_most(rect_max(inner), rect_max(rect));
}

bool rect_overlaps(const Rect& a, const Rect& b) {
  return is_below(shared_min(a, b), shared_max(a, b));
}

Rect rect_intersection(const Rect& a, const Rect& b) {
  return rect_overlaps(a, b) ? rect_from_corners(shared_min(a, b), shared_max(a, b)) : Rect();
}

Rect rect_union(const Rect& a, const Rect& b) {
  return rect_from_corners(maths::min(rect_min(a), rect_min(b)),
                           maths::max(rect_max(a), rect_max(b)));
}

Rect rect_grow(const Rect& rect, double margin) {
  const Vec2 center = rect_center(rect);
  const Vec2 reach = maths::splat<Vec2>(margin);
  return rect_from_corners(maths::min(maths::subtract(rect_min(rect), reach), center),
                           maths::max(maths::add(rect_max(rect), reach), center));
}

Vec2 rect_closest_point(const Rect& rect, Vec2 point) {
  return maths::min(maths::max(point, rect_min(rect)), rect_max(rect));
}

}  // namespace magnetar::nodes
