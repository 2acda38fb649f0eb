#pragma once

#include <string_view>
#include <vector>

#include "blueprint/graph/blueprint.hpp"
#include "blueprint/graph/shape_check.hpp"

namespace magnetar::graph {

// The members of the object `key`, each a type or an object with one. `noun` says what they are;
// only a "variable" may be private or transient.
std::vector<Variable> read_variables(const json::Value& owner, std::string_view key,
                                     std::string_view noun, const ShapeCheck& check);

}  // namespace magnetar::graph
