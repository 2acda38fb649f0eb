#pragma once

#include <span>
#include <string>
#include <utility>

#include "engine/game_world.hpp"

namespace magnetar::python {

// Declares a component that is laid out as a C++ struct would be, and starts as all zeros. Each
// field is its name and its type, such as "u32" or "vec3".
void define_component(GameWorld& world, const std::string& name,
                      std::span<const std::pair<std::string, std::string>> fields);

// Of a component that has instances. Like a project's class, a defined component hides a built-in
// one of its name, which stays reachable as `magnetar/Name`.
Pool& pool_named(GameWorld& world, std::string_view component);

}  // namespace magnetar::python
