#include "blueprint/nodes/entities.hpp"

#include <stdexcept>

#include "blueprint/nodes/scene/requirements.hpp"
#include "engine/game_world.hpp"

namespace magnetar::nodes {

Entity spawn(const Context& context, Asset<"prefab"> prefab) {
  const World::Result<Entity> spawned = context.world.spawn(prefab);
  if (!spawned) throw std::invalid_argument(spawned.error());
  return *spawned;
}

Entity spawn_at(const Context& context, Asset<"prefab"> prefab, Vec3 position, Quat rotation,
                Entity parent) {
  require_finite({position, rotation}, "position or rotation");
  if (parent != Entity::none && !context.world.is_valid(parent)) {
    throw std::invalid_argument("invalid entity: the parent was destroyed");
  }
  const Entity spawned = spawn(context, prefab);
  Transform& transform = *context.world.change<Transform>(spawned);
  transform.position = position;
  transform.rotation = rotation;
  context.world.set_parent(spawned, parent, false).value();
  return spawned;
}

void destroy(const Context& context, Entity target) { context.world.destroy(target); }

bool is_valid(const Context& context, Entity value) { return context.world.is_valid(value); }

Entity find_child(const Context& context, const String& path) {
  return static_cast<const GameWorld&>(context.world).find_child(context.self, path.view());
}

}  // namespace magnetar::nodes
