#pragma once

#include "magnetar/node.hpp"

namespace magnetar::nodes {

Entity get_parent(const Context& context, Entity target);
MAGNETAR_DECLARE(data_node<get_parent>("get_parent", "The entity's parent, or null.")
                     .inputs("target = self")
                     .category("Hierarchy")
                     .effects(Effects::reads_world | Effects::may_fail));

Entity get_root(const Context& context, Entity target);
MAGNETAR_DECLARE(data_node<get_root>("get_root", "The topmost of its parents, or else itself.")
                     .inputs("target = self")
                     .category("Hierarchy")
                     .effects(Effects::reads_world | Effects::may_fail));

Array<Entity> get_children(const Context& context, Entity target);
MAGNETAR_DECLARE(
    data_node<get_children>("get_children",
                            "Its valid children, in the order in which they were attached.")
        .inputs("target = self")
        .category("Hierarchy")
        .effects(Effects::reads_world | Effects::may_fail));

Entity get_child(const Context& context, const String& path, Entity target);
MAGNETAR_DECLARE(
    data_node<get_child>("get_child",
                         "Any entity's child by name, or by a path such as \"arm/hand\", or null.")
        .inputs("path", "target = self")
        .category("Hierarchy")
        .effects(Effects::reads_world | Effects::may_fail));

void set_parent(const Context& context, Entity parent, bool stay_in_place, Entity target);
MAGNETAR_DECLARE(execution_node<set_parent>("set_parent",
                                            "Attaches it, or with null detaches it. Either its "
                                            "place in the world stays, or else its Transform does.")
                     .inputs("parent", "stay_in_place = true", "target = self")
                     .category("Hierarchy")
                     .effects(Effects::writes_world | Effects::may_fail));

Transform world_transform(const Context& context, Entity target);
MAGNETAR_DECLARE(data_node<world_transform>("world_transform",
                                            "Its Transform, composed with those of its parents.")
                     .inputs("target = self")
                     .category("Hierarchy")
                     .effects(Effects::reads_world | Effects::may_fail));

Vec3 world_position(const Context& context, Entity target);
MAGNETAR_DECLARE(data_node<world_position>("world_position", "Where it is in the world.")
                     .inputs("target = self")
                     .category("Hierarchy")
                     .effects(Effects::reads_world | Effects::may_fail));

Quat world_rotation(const Context& context, Entity target);
MAGNETAR_DECLARE(data_node<world_rotation>("world_rotation", "How it is turned in the world.")
                     .inputs("target = self")
                     .category("Hierarchy")
                     .effects(Effects::reads_world | Effects::may_fail));

void set_world_transform(const Context& context, const Transform& value, Entity target);
MAGNETAR_DECLARE(execution_node<set_world_transform>(
                     "set_world_transform", "Places it in the world, whatever its parents are.")
                     .inputs("value", "target = self")
                     .category("Hierarchy")
                     .effects(Effects::writes_world | Effects::may_fail));

void set_world_position(const Context& context, Vec3 value, Entity target);
MAGNETAR_DECLARE(execution_node<set_world_position>("set_world_position",
                                                    "Moves it to a point in the world.")
                     .inputs("value", "target = self")
                     .category("Hierarchy")
                     .effects(Effects::writes_world | Effects::may_fail));

void set_world_rotation(const Context& context, Quat value, Entity target);
MAGNETAR_DECLARE(execution_node<set_world_rotation>("set_world_rotation",
                                                    "Turns it so in the world.")
                     .inputs("value", "target = self")
                     .category("Hierarchy")
                     .effects(Effects::writes_world | Effects::may_fail));

}  // namespace magnetar::nodes
