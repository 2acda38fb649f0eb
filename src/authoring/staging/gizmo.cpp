#include "authoring/staging/gizmo.hpp"

#include <algorithm>
#include <numbers>
#include <ranges>

namespace magnetar::authoring {
namespace {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;
using Kind = Gizmo::Handle::Kind;

constexpr double axis_length = 90;  // in the screen's units
constexpr double grip = 7;
constexpr double least_factor = 0.001;

double stepped(double value, double step) {
  return step > 0 ? std::round(value / step) * step : value;
}
Vec2 flat(Vec4d point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

double distance_to(const Gizmo::Shape& shape, Vec4d point) {
  double least = INFINITY;
  std::size_t on_left = 0;
  const std::size_t edges = shape.points.size() - (shape.is_filled ? 0 : 1);
  for (std::size_t i = 0; i < edges; ++i) {
    const Vec4d from = widen(shape.points[i]);
    const Vec4d way = widen(shape.points[(i + 1) % shape.points.size()]) - from;
    const double share =
        is_zero(way) ? 0 : std::clamp(dot(point - from, way) / dot(way, way), 0., 1.);
    least = std::min(least, length(from + way * share - point));
    if (cross(way, point - from).z > 0) ++on_left;
  }
  return shape.is_filled && (on_left == 0 || on_left == edges) ? 0 : least;
}

}  // namespace

Transform Gizmo::Change::applied_to(const Transform& place) const {
  Transform moved = place;
  Vec4d arm = widen(place.position) - pivot;
  if (!is_zero(stretch - Vec4d{1, 1, 1})) {
    arm = axes * ((axes.inverse() * arm) * stretch);
    // Each of its own axes grows as the direction in which that lies does.
    Vec4d scale = widen(place.scale);
    for (std::size_t i = 0; i < 3; ++i) {
      Vec4d own;
      own[i] = 1;
      scale[i] *= length((axes.inverse() * (Rotation(place.rotation) * own)) * stretch);
    }
    moved.scale = scale.vec3();
  }
  if (turn.angle() != 0) moved.rotation = (turn * Rotation(place.rotation)).quat();
  moved.position = (pivot + turn * arm + shift).vec3();
  return moved;
}

Gizmo::Gizmo(Tool tool, Vec3 pivot, Quat axes, const frame::View& view)
    : tool_(tool), pivot_(widen(pivot)), axes_(axes), view_(view) {
  const std::optional<Vec2> centre = view.to_screen(pivot);
  if (!centre) return;
  gaze_ = widen(view.ray_through(*centre).direction);
  const auto aside = on_plane({centre->x, centre->y + static_cast<float>(axis_length)}, gaze_);
  if (!aside) return;
  size_ = length(*aside);
  for (std::size_t i = 0; i < 3 && tool == Tool::move; ++i) add_plane(i);
  for (std::size_t i = 0; i < 3; ++i) tool == Tool::rotate ? add_ring(i) : add_axis(i);
  if (tool != Tool::rotate) add_square({Kind::centre}, *centre, 5);
}

Vec4d Gizmo::axis(std::size_t number) const {
  Vec4d unit;
  unit[number] = 1;
  return axes_ * unit;
}

Vec2 Gizmo::seen(Vec4d offset) const {
  return view_.to_screen((pivot_ + offset * size_).vec3()).value_or(Vec2());
}

void Gizmo::add_square(Handle handle, Vec2 centre, float half) {
  const auto [x, y] = centre;
  shapes_.push_back(
      {handle,
       {{x - half, y - half}, {x + half, y - half}, {x + half, y + half}, {x - half, y + half}},
       true});
}

// One that points at the eye could not be dragged.
void Gizmo::add_axis(std::size_t number) {
  if (std::abs(dot(axis(number), gaze_)) > 0.985) return;
  const Handle handle{Kind::axis, number};
  const Vec4d end = widen(seen(axis(number)));
  shapes_.push_back({handle, {seen(axis(number) * 0.15), flat(end)}});
  if (tool_ == Tool::scale) return add_square(handle, flat(end), 5);
  const Vec4d way = normalized(end - widen(seen({})));
  const Vec4d aside{-way.y * 6, way.x * 6};
  shapes_.push_back({handle, {flat(end + way * 17), flat(end + aside), flat(end - aside)}, true});
}

void Gizmo::add_plane(std::size_t number) {
  if (std::abs(dot(axis(number), gaze_)) < 0.2) return;
  const Vec4d one = axis((number + 1) % 3);
  const Vec4d other = axis((number + 2) % 3);
  const auto at = [&](double u, double v) { return seen(one * u + other * v); };
  shapes_.push_back(
      {{Kind::plane, number}, {at(0.3, 0.3), at(0.52, 0.3), at(0.52, 0.52), at(0.3, 0.52)}, true});
}

// Only its nearer half, unless it faces the eye.
void Gizmo::add_ring(std::size_t number) {
  constexpr int steps = 48;
  const Vec4d normal = axis(number);
  const bool is_whole = std::abs(dot(normal, gaze_)) > 0.9;
  const Vec4d near =
      is_whole ? axis((number + 1) % 3) : normalized(projected(gaze_, normal) - gaze_);
  const double reach = std::numbers::pi * (is_whole ? 1 : 0.56);
  Shape ring{{Kind::ring, number}};
  for (int step = 0; step <= steps; ++step)
    ring.points.push_back(seen(Rotation::around(normal, reach * (2. * step / steps - 1)) * near));
  shapes_.push_back(std::move(ring));
}

std::optional<Gizmo::Handle> Gizmo::handle_at(Vec2 point) const {
  std::optional<Handle> best;
  double least = grip;
  for (const Shape& shape : shapes_) {
    const double distance = distance_to(shape, widen(point));
    if (distance > least) continue;
    least = distance;
    best = shape.handle;
  }
  return best;
}

std::optional<Vec4d> Gizmo::on_plane(Vec2 point, Vec4d normal) const {
  const frame::View::Ray ray = view_.ray_through(point);
  const double facing = dot(widen(ray.direction), normal);
  const double distance = dot(pivot_ - widen(ray.origin), normal) / facing;
  if (std::abs(facing) < 0.01 || !(distance > 0)) return std::nullopt;
  return widen(ray.origin) + widen(ray.direction) * distance - pivot_;
}

std::optional<double> Gizmo::along(Vec2 point, Vec4d way) const {
  return on_plane(point, normalized(gaze_ - projected(gaze_, way))).transform([&](Vec4d met) {
    return dot(met, way);
  });
}

std::optional<Vec4d> Gizmo::shift_for(Handle handle, Vec2 from, Vec2 to) const {
  const Vec4d way = axis(handle.axis);
  if (handle.kind == Kind::axis) {
    const auto start = along(from, way);
    const auto end = along(to, way);
    return start && end ? std::optional(way * (*end - *start)) : std::nullopt;
  }
  const Vec4d normal = handle.kind == Kind::plane ? way : gaze_;
  const auto start = on_plane(from, normal);
  const auto end = on_plane(to, normal);
  return start && end ? std::optional(*end - *start) : std::nullopt;
}

// A ring that is seen from its edge is rolled like a wheel instead.
double Gizmo::angle_for(Vec4d normal, Vec2 from, Vec2 to) const {
  const auto start = on_plane(from, normal);
  const auto end = on_plane(to, normal);
  if (start && end && std::abs(dot(normal, gaze_)) > 0.25)
    return std::atan2(dot(cross(*start, *end), normal), dot(*start, *end));
  const Vec4d rolling = normalized(widen(seen(normalized(cross(gaze_, normal)))) - widen(seen({})));
  return dot(widen(to) - widen(from), rolling) / axis_length;
}

std::optional<Gizmo::Change> Gizmo::drag(Handle handle, Vec2 from, Vec2 to,
                                         const Steps& steps) const {
  Change change{pivot_, axes_};
  if (tool_ == Tool::rotate) {
    change.amount = stepped(angle_for(axis(handle.axis), from, to), steps.radians);
    change.turn = Rotation::around(axis(handle.axis), change.amount);
    return change;
  }
  const std::optional<Vec4d> shift = shift_for(handle, from, to);
  if (!shift) return std::nullopt;
  if (tool_ == Tool::scale) {
    const double growth = handle.kind == Kind::axis ? dot(*shift, axis(handle.axis)) / size_
                                                    : (to.x - from.x + from.y - to.y) / axis_length;
    change.amount =
        std::max(1 + stepped(growth, steps.factor), std::max(steps.factor, least_factor));
    for (std::size_t i = 0; i < 3; ++i) {
      if (handle.kind == Kind::centre || i == handle.axis) change.stretch[i] = change.amount;
    }
    return change;
  }
  // Along the world's axes the pivot lands on the grid. Along its own, it goes by whole steps.
  const Vec4d start = axes_.angle() == 0 ? pivot_ : Vec4d();
  for (std::size_t i = 0; i < 3; ++i) {
    if (handle.kind != Kind::centre && (i == handle.axis) != (handle.kind == Kind::axis)) continue;
    change.shift = change.shift +
                   axis(i) * (stepped(start[i] + dot(*shift, axis(i)), steps.metres) - start[i]);
  }
  change.amount = length(change.shift);
  return change;
}

}  // namespace magnetar::authoring
