#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "engine/game_world.hpp"

namespace magnetar::python {

// A field's name, its type such as "u32" or "vec3", and the bytes of its default: none for zeros.
using FieldDefinition = std::tuple<std::string, std::string, std::vector<std::uint8_t>>;

// Declares a component that is laid out as a C++ struct would be.
void define_component(GameWorld& world, const std::string& name,
                      std::span<const FieldDefinition> fields);

// Of a component that has instances. Like a project's class, a defined component hides a built-in
// one of its name, which stays reachable as `magnetar/Name`.
Pool& pool_named(GameWorld& world, std::string_view component);

}  // namespace magnetar::python
