#include "blueprint/nodes/movement/looking.hpp"

#include <stdexcept>

#include "blueprint/nodes/scene/hierarchy.hpp"
#include "blueprint/nodes/scene/requirements.hpp"
#include "magnetar/world.hpp"
#include "maths/rotation.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::nodes {
namespace {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;

// `gap_left` is the share of the way that it does not go.
void follow(const FollowCamera& camera, const Context& context, double gap_left) {
  if (*camera.fault() != '\0') throw std::invalid_argument(camera.fault());
  if (!context.world.is_valid(camera.goal)) return;
  const Transform goal = world_transform(context, camera.goal);
  const auto beside_goal = [&](Vec3 offset) {
    return widen(goal.position) +
           (camera.turns_with_goal ? Rotation(goal.rotation) : Rotation()) * widen(offset);
  };
  const Vec3 from = world_position(context, context.self);
  const Vec4d wanted = beside_goal(camera.offset);
  const Vec3 to = (wanted + (widen(from) - wanted) * gap_left).vec3();
  if (to != from) set_world_position(context, to, context.self);
  if (camera.looks_at_goal)
    turn_towards(context, beside_goal(camera.look_offset).vec3(), 0, false, context.self);
}

}  // namespace

bool turn_towards(const Context& context, Vec3 point, double turn_speed, bool upright,
                  Entity target) {
  if (!(turn_speed >= 0)) throw std::invalid_argument("the turn_speed must be 0 or more");
  require_finite({point}, "point");
  const Transform placed = world_transform(context, target);
  Vec4d forward = widen(point) - widen(placed.position);
  if (upright) forward.y = 0;
  if (is_zero(forward)) return true;
  const Rotation from(placed.rotation);
  const Rotation wanted = Rotation::looking(forward, maths::y_axis);
  const double most = turn_speed * context.world.delta_time();
  const double angle = from.angle_to(wanted);
  const bool is_facing = turn_speed == 0 || angle <= most;
  const Quat turned = (is_facing ? wanted : from.towards(wanted, most / angle)).quat();
  if (turned != placed.rotation) set_world_rotation(context, turned, target);
  return is_facing;
}

const char* LookAt::fault() const {
  return turn_speed >= 0 ? "" : "its turn_speed must be 0 or more";
}

void LookAt::tick(const Context& context, double) const {
  if (!context.world.is_valid(goal)) return;
  turn_towards(context, world_position(context, goal), turn_speed, upright, context.self);
}

const char* FollowCamera::fault() const {
  return half_life >= 0 ? "" : "its half_life must be 0 or more";
}

void FollowCamera::begin(const Context& context) const { follow(*this, context, 0); }

void FollowCamera::tick(const Context& context, double delta_time) const {
  follow(*this, context, half_life > 0 ? maths::exp2(-delta_time / half_life) : 0);
}

}  // namespace magnetar::nodes
