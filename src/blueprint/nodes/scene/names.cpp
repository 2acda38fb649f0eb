#include "blueprint/nodes/scene/names.hpp"

#include <algorithm>
#include <cmath>

#include "blueprint/nodes/scene/hierarchy.hpp"
#include "blueprint/nodes/scene/requirements.hpp"
#include "engine/game_world.hpp"
#include "maths/vec4d.hpp"

namespace magnetar::nodes {
namespace {

// In no order that means anything.
template <class Visit>
void each_tagged(const Context& context, const String& tag, Visit visit) {
  const Pool& pool = *whole(&context.world).declared_pool(detail::cpp_name<Tags>());
  for (std::size_t i = 0; i < pool.count; ++i) {
    if (pool.leaving[i] == detail::Mark::set) continue;
    if (static_cast<const Tags*>(pool.at(i))->tags.position_of(tag) >= 0) visit(pool.entities[i]);
  }
}

// The tagged entity with the lowest finite score, and the oldest of those.
template <class Score>
Entity best_tagged(const Context& context, const String& tag, Score score_of) {
  Entity best = Entity::none;
  std::pair<double, std::uint64_t> lowest{INFINITY, 0};
  each_tagged(context, tag, [&](Entity entity) {
    const std::pair<double, std::uint64_t> rank{score_of(entity), context.world.serial_of(entity)};
    if (!(rank < lowest)) return;
    lowest = rank;
    best = entity;
  });
  return best;
}

Array<Entity> oldest_first(const World& world, Array<Entity> entities) {
  if (entities.empty()) return entities;
  std::ranges::sort(std::span(&entities.change(0), static_cast<std::size_t>(entities.size())), {},
                    [&](Entity entity) { return world.serial_of(entity); });
  return entities;
}

}  // namespace

String get_name(const Context& context, Entity target) {
  require_entity(context, target);
  return context.world.name_of(target);
}

void set_name(const Context& context, const String& name, Entity target) {
  require_entity(context, target);
  context.world.set_name(target, name.view());
}

Entity find_by_name(const Context& context, const String& name) {
  return whole(&context.world).find_by_name(name.view());
}

Array<Entity> find_all_by_name(const Context& context, const String& name) {
  GameWorld& world = whole(&context.world);
  const Entity oldest = world.find_by_name(name.view());
  if (oldest == Entity::none) return {};
  if (world.names.bearers_of(name.view())->count == 1) return {oldest};
  Array<Entity> found;
  for (const Entity entity : world.entities()) {
    if (world.names.of(entity) == name.view() && world.is_alive(entity)) found.push(entity);
  }
  return oldest_first(world, std::move(found));
}

bool has_tag(const Context& context, const String& tag, Entity target) {
  Pool& pool = *whole(&context.world).declared_pool(detail::cpp_name<Tags>());
  const auto* own = static_cast<const Tags*>(pool.get(target));
  return own != nullptr && !pool.is_leaving(target) && own->tags.position_of(tag) >= 0;
}

void add_tag(const Context& context, const String& tag, Entity target) {
  require_entity(context, target);
  if (Tags* own = context.world.add<Tags>(target)) own->tags.add(tag);
}

void remove_tag(const Context& context, const String& tag, Entity target) {
  if (!has_tag(context, tag, target)) return;
  Set<String>& tags = context.world.change<Tags>(target)->tags;
  const Set<String> before = std::exchange(tags, {});
  for (const String& other : before.keys()) {
    if (other != tag) tags.add(other);
  }
}

Entity find_by_tag(const Context& context, const String& tag) {
  return best_tagged(context, tag, [](Entity) { return 0.0; });
}

Array<Entity> find_all_by_tag(const Context& context, const String& tag) {
  Array<Entity> found;
  each_tagged(context, tag, [&](Entity entity) { found.push(entity); });
  return oldest_first(context.world, std::move(found));
}

Entity find_nearest_by_tag(const Context& context, const String& tag, Entity target) {
  const maths::Vec4d here = maths::widen(world_position(context, target));
  return best_tagged(context, tag, [&](Entity entity) -> double {
    const maths::Vec4d gap = maths::widen(context.world.world_transform(entity).position) - here;
    return entity == target ? INFINITY : dot(gap, gap);
  });
}

}  // namespace magnetar::nodes
