// The part of the public `World` that has to do with names, parents and places.

#include <fmt/format.h>

#include <array>
#include <memory_resource>
#include <ranges>

#include "engine/game_world.hpp"
#include "maths/transform.hpp"

namespace magnetar {

std::string_view World::name_of(Entity entity) const {
  return whole(this).exists(entity) ? whole(this).names.of(entity) : std::string_view();
}

void World::set_name(Entity entity, std::string_view name) {
  if (whole(this).exists(entity)) whole(this).names.set(entity, name);
}

Entity World::parent_of(Entity entity) const {
  return whole(this).exists(entity) ? whole(this).hierarchy.parent_of(entity) : Entity::none;
}

Entity World::first_child_of(Entity entity) const {
  return whole(this).exists(entity) ? whole(this).hierarchy.first_child_of(entity) : Entity::none;
}

Entity World::next_sibling_of(Entity entity) const {
  return whole(this).exists(entity) ? whole(this).hierarchy.next_sibling_of(entity) : Entity::none;
}

World::Result<void> World::set_parent(Entity entity, Entity parent, bool stays_in_place) {
  GameWorld& world = whole(this);
  if (!is_valid(entity)) return std::unexpected("the entity is not valid");
  if (parent != Entity::none && !is_valid(parent))
    return std::unexpected("the parent is not valid");
  if (parent == parent_of(entity)) return {};
  // A leaf can be nobody's ancestor, so building a long chain takes linear time.
  const bool is_leaf = first_child_of(entity) == Entity::none;
  for (Entity above = parent; above != Entity::none;
       above = is_leaf ? Entity::none : parent_of(above)) {
    if (above != entity) continue;
    return std::unexpected(fmt::format("{} cannot be a child of {}, since that makes a cycle",
                                       world.describe(entity), world.describe(parent)));
  }
  const Transform placed = stays_in_place ? world_transform(entity) : Transform();
  parent == Entity::none ? world.hierarchy.detach(entity) : world.hierarchy.attach(entity, parent);
  world.transforms.change(entity);
  if (stays_in_place) set_world_transform(entity, placed);
  return {};
}

// From the root down, so that a parent's is always the first step of its child's.
Transform World::world_transform(Entity entity) const {
  GameWorld& world = whole(this);
  const auto local = [&](Entity of) {
    return static_cast<const Transform*>(world.transforms.get(of));
  };
  const Transform* own = local(entity);
  if (own == nullptr) return {};
  if (world.hierarchy.parent_of(entity) == Entity::none) return *own;

  std::array<std::byte, 512> buffer;
  std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size());
  std::pmr::vector<const Transform*> chain(&memory);
  chain.reserve(buffer.size() / sizeof(void*) - 1);
  for (; entity != Entity::none; entity = world.hierarchy.parent_of(entity)) {
    chain.push_back(local(entity));
  }
  Transform placed = *chain.back();
  for (const Transform* link : chain | std::views::reverse | std::views::drop(1)) {
    placed = maths::compose(placed, *link);
  }
  return placed;
}

void World::set_world_transform(Entity entity, const Transform& transform) {
  auto* own = static_cast<Transform*>(whole(this).transforms.change(entity));
  if (own == nullptr) return;
  const Entity parent = whole(this).hierarchy.parent_of(entity);
  *own = parent == Entity::none ? transform : maths::relative(world_transform(parent), transform);
}

}  // namespace magnetar
