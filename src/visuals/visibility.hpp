#pragma once

#include "magnetar/node.hpp"

namespace magnetar::visuals {

struct Visibility {
  bool visible = true;
};

MAGNETAR_DECLARE(component<Visibility>("Visibility",
                                       "Can hide the meshes, lights and particle emitters of an "
                                       "entity and of all below it.")
                     .field<&Visibility::visible>("visible"));

void set_visible(const Context& context, bool visible, Entity target);
MAGNETAR_DECLARE(execution_node<set_visible>("set_visible",
                                             "Shows or hides an entity, with all below it.")
                     .inputs("visible = true", "target = self")
                     .category("Visuals")
                     .effects(Effects::writes_self | Effects::writes_world | Effects::may_fail));

bool is_visible(const Context& context, Entity target);
MAGNETAR_DECLARE(data_node<is_visible>("is_visible",
                                       "Whether neither an entity nor any above it is hidden.")
                     .inputs("target = self")
                     .category("Visuals")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

void skip_interpolation(const Context& context, Entity target);
MAGNETAR_DECLARE(execution_node<skip_interpolation>(
                     "skip_interpolation",
                     "Has an entity that jumps in this tick, and all below it, appear at the new "
                     "place instead of gliding there.")
                     .inputs("target = self")
                     .category("Visuals")
                     .effects(Effects::reads_world | Effects::outside | Effects::may_fail));

}  // namespace magnetar::visuals
