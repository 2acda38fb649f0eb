#include "visuals/camera.hpp"

#include "frame/view.hpp"
#include "maths/transform.hpp"
#include "visuals/publish.hpp"
#include "visuals/state/pools.hpp"
#include "visuals/state/ranges.hpp"
#include "visuals/state/viewpoint.hpp"
#include "visuals/visuals.hpp"

namespace magnetar::visuals {
namespace {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;

constexpr Vec3 default_position{0, 3, 8};
constexpr double horizon_distance = 1000;

frame::View view_of(const World& world) {
  return {current_camera(world), world.require<Visuals>().screen()};
}

}  // namespace

Entity find_viewpoint(const World& world) {
  Entity found = Entity::none;
  std::pair<std::int64_t, std::uint64_t> best;
  Instances<Camera>(world).for_each([&](Entity entity, const Camera& camera) {
    const std::pair rank(camera.priority, world.serial_of(entity));
    if (!camera.enabled || (found != Entity::none && rank < best)) return;
    if (!camera.fault().empty() || !maths::is_finite(world.world_transform(entity))) return;
    found = entity;
    best = rank;
  });
  return found;
}

frame::Camera current_camera(const World& world) {
  const Entity entity = find_viewpoint(world);
  if (entity == Entity::none) {
    const Transform place{default_position,
                          Rotation::looking(-widen(default_position), maths::y_axis).quat()};
    return {.place = {place, place}};
  }
  const Camera& camera = *world.get<Camera>(entity);
  Transform place = world.world_transform(entity);
  place.rotation = Rotation(place.rotation).quat();
  return {.place = {place, place},
          .field_of_view = static_cast<float>(camera.field_of_view),
          .height = camera.orthographic ? static_cast<float>(camera.height) : 0,
          .near = static_cast<float>(camera.near_distance),
          .far = static_cast<float>(camera.far_distance),
          .exposure = static_cast<float>(camera.exposure)};
}

// Those that are off count too, so that enabling one later does not undo this.
void Camera::activate(const Context& context) {
  enabled = true;
  Instances<Camera>(context.world).for_each([&](Entity, Camera& other) {
    if (&other == this || other.priority < priority) return;
    if (other.priority == INT64_MAX) --other.priority;
    priority = std::max(priority, other.priority + 1);
  });
}

Entity active_camera(const Context& context) { return find_viewpoint(context.world); }

Vec2 screen_size(const Context& context) { return context.world.require<Visuals>().screen(); }

Vec2 world_to_screen(const Context& context, Vec3 point, Out<bool> is_in_front) {
  require_tame(point, "point");
  const std::optional<Vec2> seen = view_of(context.world).to_screen(point);
  is_in_front = seen.has_value();
  return seen.value_or(Vec2());
}

void screen_to_ray(const Context& context, Vec2 position, Out<Vec3> origin, Out<Vec3> direction) {
  require_tame(position, "position");
  const frame::View::Ray ray = view_of(context.world).ray_through(position);
  origin = ray.origin;
  direction = ray.direction;
}

// Something that aims at the mouse should still aim its way when that is above the horizon.
Vec3 screen_to_plane(const Context& context, Vec2 position, Vec3 plane_point, Vec3 plane_normal,
                     Out<bool> is_hit) {
  require_tame(position, "position");
  require_tame(plane_point, "plane_point");
  require_tame(plane_normal, "plane_normal");
  if (plane_normal == Vec3()) throw std::invalid_argument("'plane_normal' must not be zero");
  const frame::View::Ray ray = view_of(context.world).ray_through(position);
  const Vec4d origin = widen(ray.origin);
  const Vec4d direction = widen(ray.direction);
  const Vec4d normal = widen(plane_normal);
  const double distance = dot(widen(plane_point) - origin, normal) / dot(direction, normal);
  const bool hits = is_within(distance, 0);
  is_hit = hits;
  const Vec4d reached = origin + direction * (hits ? distance : horizon_distance);
  return (reached - projected(reached - widen(plane_point), normal)).vec3();
}

}  // namespace magnetar::visuals
