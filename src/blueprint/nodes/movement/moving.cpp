#include "blueprint/nodes/movement/moving.hpp"

#include <stdexcept>

#include "blueprint/nodes/scene/hierarchy.hpp"
#include "blueprint/nodes/scene/requirements.hpp"
#include "magnetar/world.hpp"
#include "maths/rotation.hpp"

namespace magnetar::nodes {
namespace {

using maths::Vec4d;
using maths::widen;

// Positions are rounded on each tick, so the last step may be this much longer than the others.
constexpr double last_step_slack = 1e-3;

// Gives whether it is then as near as `stop_distance`.
bool approach(const Context& context, Entity entity, Vec3 destination, double stride,
              double stop_distance) {
  require_finite({destination}, "destination");
  const Vec4d from = widen(world_position(context, entity));
  const Vec4d gap = widen(destination) - from;
  const double left = length(gap) - stop_distance;
  if (left <= 0) return true;
  const bool arrives = left <= stride * (1 + last_step_slack);
  const Vec4d to = arrives ? widen(destination) - normalized(gap) * stop_distance
                           : from + normalized(gap) * stride;
  if (to.vec3() != from.vec3()) set_world_position(context, to.vec3(), entity);
  return arrives;
}

}  // namespace

void Velocity::tick(const Context& context, double delta_time) const {
  if (linear == Vec3() && angular == Vec3()) return;
  require_finite({.position = linear, .scale = angular}, "velocity");
  Transform& transform = *context.world.change<Transform>(context.self);
  transform.position = (widen(transform.position) + widen(linear) * delta_time).vec3();
  if (angular == Vec3()) return;
  const auto turn = maths::Rotation::around(widen(angular), length(widen(angular)) * delta_time);
  transform.rotation = (turn * maths::Rotation(transform.rotation)).quat();
}

bool step_towards(const Context& context, Vec3 destination, double speed, Entity target) {
  if (!(speed >= 0)) throw std::invalid_argument("the speed must be 0 or more");
  return approach(context, target, destination, speed * context.world.delta_time(), 0);
}

MoveExit move_to(const Context& context, Wait wait, Vec3 destination, double speed, Entity target) {
  if (!wait.is_over()) {
    require_entity(context, target);
    require_finite({destination}, "destination");
    if (!(speed > 0)) throw std::invalid_argument("the speed must be above 0, or it never arrives");
  } else if (!context.world.is_valid(target)) {
    return MoveExit::lost;
  } else {
    const Vec3 before = world_position(context, target);
    if (step_towards(context, destination, speed, target)) return MoveExit::then;
    if (world_position(context, target) == before) {
      throw std::invalid_argument(
          "it cannot move: the speed is too low for so far out, or a parent's scale is 0");
    }
  }
  wait.until(context.world.tick_count() + 1);
  return MoveExit::then;
}

const char* MoveTowards::fault() const {
  return speed >= 0 && stop_distance >= 0 ? "" : "its speed and stop_distance must be 0 or more";
}

void MoveTowards::tick(const Context& context, double delta_time) const {
  if (*fault() != '\0') throw std::invalid_argument(fault());
  if (!context.world.is_valid(goal)) return;
  approach(context, context.self, world_position(context, goal), speed * delta_time, stop_distance);
}

}  // namespace magnetar::nodes
