#include "blueprint/nodes/entities.hpp"

#include <stdexcept>

#include "engine/game_world.hpp"

namespace magnetar::nodes {

Entity spawn(const Context& context, Asset<"prefab"> prefab) {
  const World::Result<Entity> spawned = context.world.spawn(prefab);
  if (!spawned) throw std::invalid_argument(spawned.error());
  return *spawned;
}

void destroy(const Context& context, Entity target) { context.world.destroy(target); }

bool is_valid(const Context& context, Entity value) { return context.world.is_valid(value); }

Entity find_child(const Context& context, const String& path) {
  return static_cast<const GameWorld&>(context.world).find_child(context.self, path.view());
}

}  // namespace magnetar::nodes
