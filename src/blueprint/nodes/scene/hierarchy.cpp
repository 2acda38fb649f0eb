#include "blueprint/nodes/scene/hierarchy.hpp"

#include <stdexcept>

#include "blueprint/nodes/scene/requirements.hpp"
#include "engine/game_world.hpp"
#include "maths/transform.hpp"

namespace magnetar::nodes {
namespace {

// Only the part that is set is worked out anew, so that the rest gathers no rounding errors.
template <class Part>
void set_in_world(const Context& context, Entity target, Part Transform::* part,
                  const Part& value) {
  require_entity(context, target);
  Transform placed;
  placed.*part = value;
  require_finite(placed, "value");
  World& world = context.world;
  if (const Entity parent = world.parent_of(target); parent != Entity::none) {
    placed = maths::relative(world.world_transform(parent), placed);
  }
  world.change<Transform>(target)->*part = placed.*part;
}

}  // namespace

Entity get_parent(const Context& context, Entity target) {
  require_entity(context, target);
  return context.world.parent_of(target);
}

Entity get_root(const Context& context, Entity target) {
  while (get_parent(context, target) != Entity::none) target = context.world.parent_of(target);
  return target;
}

Array<Entity> get_children(const Context& context, Entity target) {
  require_entity(context, target);
  const World& world = context.world;
  Array<Entity> children;
  for (Entity child = world.first_child_of(target); child != Entity::none;
       child = world.next_sibling_of(child)) {
    if (world.is_valid(child)) children.push(child);
  }
  return children;
}

Entity get_child(const Context& context, const String& path, Entity target) {
  require_entity(context, target);
  return whole(&context.world).find_child(target, path.view());
}

void set_parent(const Context& context, Entity parent, bool stay_in_place, Entity target) {
  const World::Result<void> set = context.world.set_parent(target, parent, stay_in_place);
  if (!set) throw std::invalid_argument(set.error());
}

Transform world_transform(const Context& context, Entity target) {
  require_entity(context, target);
  return context.world.world_transform(target);
}

Vec3 world_position(const Context& context, Entity target) {
  return world_transform(context, target).position;
}

Quat world_rotation(const Context& context, Entity target) {
  return world_transform(context, target).rotation;
}

void set_world_transform(const Context& context, const Transform& value, Entity target) {
  require_entity(context, target);
  require_finite(value, "value");
  context.world.set_world_transform(target, value);
}

void set_world_position(const Context& context, Vec3 value, Entity target) {
  set_in_world(context, target, &Transform::position, value);
}

void set_world_rotation(const Context& context, Quat value, Entity target) {
  set_in_world(context, target, &Transform::rotation, value);
}

}  // namespace magnetar::nodes
