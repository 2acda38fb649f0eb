#include "engine/reload/prefab_copies.hpp"

#include <algorithm>

namespace magnetar {
namespace {

struct Place {
  std::size_t copy;
  std::size_t item;
};

// A saved game knows only an entity's file, so its item is told by its name and its parent's item.
// One with no item's name is a root that has been renamed, if it has all of a root's components.
std::optional<std::size_t> guess_item(Entity entity, const Place* above, const Plan& prefab,
                                      GameWorld& world, Migration& migration) {
  const auto is_named = [&](const Plan::Item& item) {
    return prefab.name_of(item) == world.name_of(entity);
  };
  for (std::size_t i = 1; i < prefab.items.size() && above != nullptr; ++i) {
    if (prefab.items[i].parent == above->item && is_named(prefab.items[i])) return i;
  }
  const auto is_had = [&](const Value& component) {
    const TypeInfo* type = migration.successor(component.type());
    return type == nullptr || !type->has_instances() || world.pool_of(*type).get(entity) != nullptr;
  };
  const bool is_root =
      is_named(prefab.items[0]) || (std::ranges::none_of(prefab.items, is_named) &&
                                    std::ranges::all_of(prefab.items[0].components, is_had));
  return is_root ? std::optional<std::size_t>(0) : std::nullopt;
}

}  // namespace

std::vector<std::vector<Entity>> copies_of(const Plan& prefab, GameWorld& world,
                                           Migration& migration) {
  std::vector<std::vector<Entity>> copies;
  if (prefab.items.empty()) return copies;
  std::unordered_map<std::uint64_t, std::size_t> known;
  std::unordered_map<Entity, Place> guessed;
  for (const Entity entity : world.entities_by_birth()) {
    if (!world.is_alive(entity) || world.file_of(entity) != prefab.file) continue;
    Place place{copies.size(), 0};
    if (const Origins::Origin* origin = world.origins ? world.origins->find(entity) : nullptr) {
      place = {known.try_emplace(origin->copy, copies.size()).first->second, origin->item};
    } else {
      const auto parent = guessed.find(world.parent_of(entity));
      const Place* above = parent != guessed.end() ? &parent->second : nullptr;
      const std::optional<std::size_t> item = guess_item(entity, above, prefab, world, migration);
      if (!item) continue;
      if (above != nullptr && *item != 0) place = {above->copy, *item};
      guessed.emplace(entity, place);
    }
    if (place.copy == copies.size()) copies.emplace_back(prefab.items.size(), Entity::none);
    copies[place.copy].at(place.item) = entity;
  }
  return copies;
}

}  // namespace magnetar
