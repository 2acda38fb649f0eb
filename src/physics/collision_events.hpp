#pragma once

#include "magnetar/node.hpp"

namespace magnetar::physics {

inline constexpr Event<Entity, Vec3, Vec3, double> on_collision_enter{"on_collision_enter"};
MAGNETAR_DECLARE(event_node(on_collision_enter,
                            "This entity has hit another. The normal points away from the other, "
                            "and the speed is how fast they closed along it.")
                     .outputs("other", "point", "normal", "speed")
                     .category("Physics"));

inline constexpr Event<Entity, Vec3, Vec3> on_collision_stay{"on_collision_stay"};
MAGNETAR_DECLARE(event_node(on_collision_stay,
                            "Each further tick that the two touch, while either is awake.")
                     .outputs("other", "point", "normal")
                     .category("Physics"));

inline constexpr Event<Entity> on_collision_exit{"on_collision_exit"};
MAGNETAR_DECLARE(event_node(on_collision_exit, "The two no longer touch, or the other is gone.")
                     .outputs("other")
                     .category("Physics"));

inline constexpr Event<Entity> on_trigger_enter{"on_trigger_enter"};
MAGNETAR_DECLARE(event_node(on_trigger_enter, "A body has entered a trigger. Both are told.")
                     .outputs("other")
                     .category("Physics"));

inline constexpr Event<Entity> on_trigger_stay{"on_trigger_stay"};
MAGNETAR_DECLARE(event_node(on_trigger_stay,
                            "Each further tick that a body is in a trigger, awake or not.")
                     .outputs("other")
                     .category("Physics"));

inline constexpr Event<Entity> on_trigger_exit{"on_trigger_exit"};
MAGNETAR_DECLARE(event_node(on_trigger_exit, "A body has left a trigger, or one of them is gone.")
                     .outputs("other")
                     .category("Physics"));

}  // namespace magnetar::physics
