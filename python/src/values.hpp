#pragma once

#include <nanobind/nanobind.h>

#include <string_view>

#include "engine/game_world.hpp"

// The values of graphs, to and from Python. All of this needs the GIL.
namespace magnetar::python {

namespace nb = nanobind;

nb::object to_python(const TypeInfo& type, const void* value);
// Reads over the live `value`. An error's message begins with `where`.
void from_python(GameWorld& world, nb::handle object, const TypeInfo& type, void* value,
                 std::string_view where);

// Unlike the two above, these reach the whole range of a u64 field.
nb::object read_field(const FieldInfo& field, const void* owner);
void write_field(GameWorld& world, nb::handle object, const FieldInfo& field, void* owner,
                 std::string_view where);

// Bytes that are no UTF-8 are replaced.
nb::str to_python(std::string_view text);

}  // namespace magnetar::python
