#include "engine/hierarchy.hpp"

#include <algorithm>

namespace magnetar {

Entity Hierarchy::next_within(Entity root, Entity entity) const {
  const Entity child = first_child_of(entity);
  return child != Entity::none ? child : next_beside(root, entity);
}

Entity Hierarchy::next_beside(Entity root, Entity entity) const {
  for (; entity != root; entity = parent_of(entity)) {
    if (const Entity next = next_sibling_of(entity); next != Entity::none) return next;
  }
  return Entity::none;
}

void Hierarchy::attach(Entity entity, Entity parent) {
  detach(entity);
  const std::size_t highest = std::max(number_of(entity), number_of(parent));
  if (highest >= links_.size()) links_.resize(highest + 1);
  const Entity last = std::exchange(at(parent).last, entity);
  (last == Entity::none ? at(parent).first : at(last).next) = entity;
  at(entity).parent = parent;
  at(entity).previous = last;
}

void Hierarchy::detach(Entity entity) {
  if (parent_of(entity) == Entity::none) return;
  Links& own = at(entity);
  (own.previous == Entity::none ? at(own.parent).first : at(own.previous).next) = own.next;
  (own.next == Entity::none ? at(own.parent).last : at(own.next).previous) = own.previous;
  own.parent = own.previous = own.next = Entity::none;
}

void Hierarchy::forget(Entity entity) {
  detach(entity);
  while (first_child_of(entity) != Entity::none) detach(first_child_of(entity));
}

}  // namespace magnetar
