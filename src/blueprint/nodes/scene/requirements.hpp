#pragma once

#include "magnetar/node.hpp"

// What the nodes that act on entities ask of their inputs. Each throws, and names the pin.
namespace magnetar::nodes {

// One that has been destroyed will do until it is removed.
void require_entity(const Context& context, Entity entity, const char* pin = "target");
void require_finite(const Transform& value, const char* pin);

}  // namespace magnetar::nodes
