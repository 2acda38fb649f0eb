#include "entities.hpp"

#include <cstring>
#include <ranges>

#include "core/suggest.hpp"
#include "definitions.hpp"
#include "engine/entity_limit.hpp"
#include "failure.hpp"

namespace magnetar::python {
namespace {

const Plan& prefab_named(GameWorld& world, const std::string& name) {
  if (const Plan* plan = find_or_null(world.prefabs, world.save_desk.find_asset("prefab", name)))
    return *plan;
  std::vector<std::string> known;
  for (const AssetId id : world.prefabs | std::views::keys) known.emplace_back(asset_name(id));
  fail(Raise::lookup_error, "unknown prefab '{}'; {}", name,
       suggest(name, known, "outside a project, only those that the file names are loaded"));
}

[[noreturn]] void refuse_invalid(Entity entity) {
  fail(Raise::lookup_error, "the entity {} is not valid", std::to_underlying(entity));
}

// Each once, and without those for which an heir among them stands.
std::vector<Pool*> pools_to_add(GameWorld& world, std::span<const std::string> components) {
  std::vector<Pool*> pools;
  for (const std::string& name : components) {
    Pool& pool = pool_named(world, name);
    const auto stands_for_it = [&](const Pool* other) { return other->type().is_a(pool.type()); };
    if (std::ranges::any_of(pools, stands_for_it)) continue;
    std::erase_if(pools, [&](const Pool* other) { return pool.type().is_a(other->type()); });
    pools.push_back(&pool);
  }
  return pools;
}

}  // namespace

void spawn(GameWorld& world, const std::optional<std::string>& prefab,
           std::span<const std::string> components, std::span<Entity> spawned) {
  const Plan* plan = prefab ? &prefab_named(world, *prefab) : nullptr;
  std::vector<Pool*> pools = pools_to_add(world, components);
  std::erase_if(pools, [&](const Pool* pool) {
    const auto gives_it = [&](const Value& own) { return own.type().is_a(pool->type()); };
    return pool == &world.transforms ||
           (plan != nullptr && std::ranges::any_of(plan->items.front().components, gives_it));
  });
  check_room_for_entities(world, spawned.size() * (plan != nullptr ? plan->items.size() : 1));
  for (Entity& entity : spawned) {
    entity = plan != nullptr ? world.instantiate(*plan).front() : world.create();
    for (Pool* pool : pools) world.attach(entity, *pool, nullptr);
  }
}

void add_components(GameWorld& world, std::span<const std::string> components, Entities entities) {
  for (const std::string& name : components) {
    Pool& pool = pool_named(world, name);
    for (const Entity entity : entities) {
      if (!world.is_alive(entity)) refuse_invalid(entity);
      if (const Pool* holder = pool.holder_of(entity); holder && holder->is_leaving(entity)) {
        fail(Raise::value_error, "the {} of the entity {} is being removed; tick first",
             pool.type().name, std::to_underlying(entity));
      }
    }
  }
  for (Pool* pool : pools_to_add(world, components)) {
    for (const Entity entity : entities) {
      if (pool->holder_of(entity) == nullptr) world.attach(entity, *pool, nullptr);
    }
  }
}

void* instance_of(GameWorld& world, Pool& pool, Entity entity, bool changes) {
  detail::Instance instance{};
  const auto* holder = static_cast<const Pool*>(pool.find_any(entity, instance));
  if (holder == nullptr && !world.exists(entity)) refuse_invalid(entity);
  if (holder == nullptr) {
    fail(Raise::lookup_error, "the entity {} has no {}", std::to_underlying(entity),
         pool.type().name);
  }
  if (changes && holder->type().is_watched) holder->mark_changed(instance.index);
  return instance.data;
}

void check_instances(GameWorld& world, Pool& pool, Entities entities) {
  for (const Entity entity : entities) instance_of(world, pool, entity, false);
}

void scatter(GameWorld& world, Pool& pool, Entities entities, std::size_t offset, std::size_t size,
             std::span<const std::byte> rows) {
  const std::size_t step = rows.size() == size ? 0 : size;
  if (offset > pool.stride || size > pool.stride - offset ||
      (step != 0 && rows.size() != size * entities.size())) {
    fail(Raise::value_error, "the values do not fit the field and the entities");
  }
  check_instances(world, pool, entities);
  for (const std::byte* row = rows.data(); const Entity entity : entities) {
    std::memmove(static_cast<std::byte*>(instance_of(world, pool, entity, true)) + offset, row,
                 size);
    row += step;
  }
}

std::uint64_t version_of(std::span<Pool* const> pools) {
  std::uint64_t sum = 0;
  for (const Pool* pool : pools) {
    sum += pool->version;
    for (std::size_t i = 0; i < pool->descendant_count; ++i) sum += pool->descendants[i]->version;
  }
  return sum;
}

std::optional<Run> run_of(Pool& pool, Entities entities) {
  Pool* holder = entities.empty() ? nullptr : pool.holder_of(entities.front());
  if (holder == nullptr) return std::nullopt;
  const std::size_t first = holder->position_of(entities.front());
  const Entities rest = Entities(holder->entities, holder->count).subspan(first);
  if (!std::ranges::equal(rest | std::views::take(entities.size()), entities)) return std::nullopt;
  std::shared_ptr<std::byte> block = holder->flatten();
  return Run{holder, std::move(block), static_cast<std::byte*>(holder->at(first))};
}

}  // namespace magnetar::python
