#include "engine/scene_change.hpp"

#include <algorithm>

#include "engine/scene_roles.hpp"
#include "magnetar/profile.hpp"

namespace magnetar {
namespace {

Pool* persistent_pool(GameWorld& world) {
  return world.declared_pool(detail::cpp_name<Persistent>());
}

// Each item's counterpart among the survivors, if it has one or lies below one that has.
std::vector<GameWorld::StandIn> stand_ins_for(GameWorld& world, const Plan& scene) {
  Pool* persistent = persistent_pool(world);
  if (persistent == nullptr || persistent->count == 0) return {};
  NameMap<Entity> survivors;
  for (const Entity entity : std::span(persistent->entities, persistent->count)) {
    const String& origin = static_cast<const Persistent*>(persistent->get(entity))->origin;
    if (world.is_alive(entity) && world.file_of(entity) == scene.file) {
      survivors.emplace(origin.view(), entity);
    }
  }
  std::map<std::pair<Entity, std::string_view>, Entity> children;
  for (const Entity entity : world.entities_by_birth()) {
    children.emplace(std::pair(world.parent_of(entity), world.name_of(entity)), entity);
  }
  std::vector<GameWorld::StandIn> stand_ins(scene.items.size());
  for (std::size_t i = 0; i < scene.items.size(); ++i) {
    const Plan::Item& item = scene.items[i];
    if (const auto found = survivors.find(item.path); found != survivors.end()) {
      stand_ins[i] = found->second;
    } else if (item.parent != Plan::no_parent && stand_ins[item.parent]) {
      const Entity parent = stand_ins[item.parent].value_or(Entity::none);
      const auto child = children.find({parent, scene.name_of(item)});
      stand_ins[i] =
          parent == Entity::none || child == children.end() ? Entity::none : child->second;
    }
  }
  return stand_ins;
}

}  // namespace

void leave_scene(GameWorld& world, std::uint64_t first) {
  Pool* persistent = persistent_pool(world);
  const auto stays = [&](Entity entity) {
    return persistent != nullptr && persistent->get(entity) != nullptr &&
           !persistent->is_leaving(entity);
  };
  for (const auto& [path, entity] : world.scene_entities) {
    if (stays(entity))
      static_cast<Persistent*>(persistent->get(entity))->origin = std::string_view(path);
  }
  std::vector<Entity> entities = world.entities_by_birth();
  std::erase_if(entities, [&](Entity entity) { return world.birth_of(entity) < first; });
  for (const Entity entity : entities) {
    if (!stays(entity)) continue;
    Entity above = world.hierarchy.parent_of(entity);
    while (above != Entity::none && !stays(above)) above = world.hierarchy.parent_of(above);
    if (above == Entity::none) std::ignore = world.set_parent(entity, Entity::none);
  }
  for (const Entity entity : entities) {
    if (world.hierarchy.parent_of(entity) == Entity::none && !stays(entity)) world.doom(entity);
  }
}

void enter_scene(GameWorld& world, const Plan& scene) {
  const ProfileScope scope("enter scene");
  const std::span<const Entity> entities = world.instantiate(scene, stand_ins_for(world, scene));
  std::erase_if(world.scene_entities,
                [&](const auto& named) { return !world.is_alive(named.second); });
  world.scene_entities.reserve(entities.size());
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (entities[i] != Entity::none) world.scene_entities[scene.items[i].path] = entities[i];
  }
  const AssetId id = asset_id(scene.name);
  world.current_scene = find_or_null(world.scenes, id) == &scene ? id : AssetId::none;
}

}  // namespace magnetar
