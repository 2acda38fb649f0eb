#pragma once

// The standard library's components that say what an entity is to its scene.

#include "magnetar/node.hpp"

namespace magnetar {

struct Tags {
  Set<String> tags;
};

struct Persistent {
  String origin;  // the path that it had in its scene, which leaving that sets
};

}  // namespace magnetar
