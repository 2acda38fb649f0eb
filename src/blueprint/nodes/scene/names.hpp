#pragma once

#include "engine/scene_roles.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

String get_name(const Context& context, Entity target);
MAGNETAR_DECLARE(data_node<get_name>("get_name",
                                     "Its name: at first, that in its scene, or its prefab's.")
                     .inputs("target = self")
                     .category("Names and tags")
                     .effects(Effects::reads_world | Effects::may_fail));

void set_name(const Context& context, const String& name, Entity target);
MAGNETAR_DECLARE(execution_node<set_name>("set_name", "Renames it. Many may share a name.")
                     .inputs("name", "target = self")
                     .category("Names and tags")
                     .effects(Effects::writes_world | Effects::may_fail));

Entity find_by_name(const Context& context, const String& name);
MAGNETAR_DECLARE(data_node<find_by_name>("find_by_name", "The oldest entity of that name, or null.")
                     .inputs("name")
                     .category("Names and tags")
                     .effects(Effects::reads_world));

Array<Entity> find_all_by_name(const Context& context, const String& name);
MAGNETAR_DECLARE(data_node<find_all_by_name>("find_all_by_name",
                                             "Every entity of that name, oldest first.")
                     .inputs("name")
                     .category("Names and tags")
                     .effects(Effects::reads_world));

MAGNETAR_DECLARE(component<Tags>("Tags", "Words by which an entity is found.")
                     .field<&Tags::tags>("tags", "Such as \"enemy\"."));

bool has_tag(const Context& context, const String& tag, Entity target);
MAGNETAR_DECLARE(data_node<has_tag>("has_tag", "Whether the entity has the tag, and is valid.")
                     .inputs("tag", "target = self")
                     .category("Names and tags")
                     .effects(Effects::reads_world));

void add_tag(const Context& context, const String& tag, Entity target);
MAGNETAR_DECLARE(execution_node<add_tag>("add_tag",
                                         "Gives it the tag, and a Tags component if need be.")
                     .inputs("tag", "target = self")
                     .category("Names and tags")
                     .effects(Effects::writes_world | Effects::may_fail));

void remove_tag(const Context& context, const String& tag, Entity target);
MAGNETAR_DECLARE(execution_node<remove_tag>("remove_tag", "Takes the tag away, if it has it.")
                     .inputs("tag", "target = self")
                     .category("Names and tags")
                     .effects(Effects::writes_world));

Entity find_by_tag(const Context& context, const String& tag);
MAGNETAR_DECLARE(data_node<find_by_tag>("find_by_tag", "The oldest entity with the tag, or null.")
                     .inputs("tag")
                     .category("Names and tags")
                     .effects(Effects::reads_world));

Array<Entity> find_all_by_tag(const Context& context, const String& tag);
MAGNETAR_DECLARE(data_node<find_all_by_tag>("find_all_by_tag",
                                            "Every entity with the tag, oldest first.")
                     .inputs("tag")
                     .category("Names and tags")
                     .effects(Effects::reads_world));

Entity find_nearest_by_tag(const Context& context, const String& tag, Entity target);
MAGNETAR_DECLARE(data_node<find_nearest_by_tag>(
                     "find_nearest_by_tag",
                     "The other entity with the tag that is nearest to the target, or null.")
                     .inputs("tag", "target = self")
                     .category("Names and tags")
                     .effects(Effects::reads_world | Effects::may_fail));

}  // namespace magnetar::nodes
