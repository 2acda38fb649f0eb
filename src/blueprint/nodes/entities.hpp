#pragma once

#include "magnetar/node.hpp"

namespace magnetar::nodes {

Entity spawn(const Context& context, Asset<"prefab"> prefab);
MAGNETAR_DECLARE(execution_node<spawn>("spawn",
                                       "Adds a prefab's entity. It begins on the next tick.")
                     .inputs("prefab")
                     .category("Entities")
                     .effects(Effects::writes_world | Effects::may_fail));

Entity spawn_at(const Context& context, Asset<"prefab"> prefab, Vec3 position, Quat rotation,
                Entity parent);
MAGNETAR_DECLARE(execution_node<spawn_at>(
                     "spawn_at",
                     "Spawns it at a place in the world, or with a parent, relative to that.")
                     .inputs("prefab", "position", "rotation", "parent")
                     .category("Entities")
                     .effects(Effects::writes_world | Effects::may_fail));

void destroy(const Context& context, Entity target);
MAGNETAR_DECLARE(execution_node<destroy>("destroy", "Removes an entity at the end of the tick.")
                     .inputs("target = self")
                     .category("Entities")
                     .effects(Effects::writes_world));

bool is_valid(const Context& context, Entity value);
MAGNETAR_DECLARE(data_node<is_valid>("is_valid", "Whether the entity is there, and not destroyed.")
                     .inputs("value")
                     .category("Entities")
                     .effects(Effects::reads_world));

Entity find_child(const Context& context, const String& path);
MAGNETAR_DECLARE(data_node<find_child>("find_child",
                                       "The child at a path such as \"arm/hand\", or null.")
                     .inputs("path")
                     .category("Entities")
                     .effects(Effects::reads_world));

}  // namespace magnetar::nodes
