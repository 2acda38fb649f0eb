// Writes where a step has put the bodies into their Transforms.

#include <algorithm>

#include "maths/transform.hpp"
#include "physics/simulation/limits.hpp"
#include "physics/simulation/simulation.hpp"

namespace magnetar::physics {

// A Transform is relative to the parent's, so parents go first.
void Simulation::write_back() {
  nested_.clear();
  for (const Slot slot : moved_) {
    Body& body = bodies[slot];
    if (world_.parent_of(body.entity) == Entity::none) {
      write_place(body, Entity::none);
    } else {
      nested_.emplace_back(0, slot);
    }
    keep_descendants_in_place(body.entity);
  }
  for (auto& [depth, slot] : nested_) {
    for (Entity above = bodies[slot].entity; above != Entity::none; above = world_.parent_of(above))
      ++depth;
  }
  std::ranges::sort(nested_);
  nested_.erase(std::ranges::unique(nested_).begin(), nested_.end());
  for (const auto& [depth, slot] : nested_) {
    write_place(bodies[slot], world_.parent_of(bodies[slot].entity));
  }
}

// Otherwise a sleeping body would be dragged along by its parent, and a waking one would not.
void Simulation::keep_descendants_in_place(Entity top) {
  Entity entity = world_.first_child_of(top);
  while (entity != Entity::none) {
    if (const Body* body = bodies.find(entity); body != nullptr && body->plan.is_free())
      nested_.emplace_back(0, body->slot);
    Entity next = world_.first_child_of(entity);
    for (; next == Entity::none && entity != top; entity = world_.parent_of(entity)) {
      next = world_.next_sibling_of(entity);
    }
    entity = next;
  }
}

// The scale is left alone, since rounding would otherwise have the body made again and again.
void Simulation::write_place(Body& body, Entity parent) {
  Transform& placed = body.placed;
  if (body.plan.is_character) {
    placed.position = characters.position_of(body);
  } else {
    const JPH::Quat rotation = body.jolt->GetRotation();
    placed.position =
        from_jolt(body.jolt->GetCenterOfMassPosition() - rotation * to_jolt(body.plan.centre));
    placed.rotation = from_jolt(rotation);
  }
  Transform& own = *world_.change<Transform>(body.entity);
  const auto write = [&](const Transform& local) {
    own.position = local.position;
    if (!body.plan.is_character) own.rotation = local.rotation;
  };
  if (parent == Entity::none) {
    write(placed);
  } else {
    write(maths::relative(world_.world_transform(parent), placed));
    placed = world_.world_transform(body.entity);
  }
  if (!is_within(placed.position, farthest)) note(body.entity);
}

}  // namespace magnetar::physics
