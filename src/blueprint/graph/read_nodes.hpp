#pragma once

#include <vector>

#include "blueprint/graph/blueprint.hpp"
#include "blueprint/graph/shape_check.hpp"
#include "json/value.hpp"

namespace magnetar::graph {

// The "nodes" of a blueprint or function. Even a broken node is given, so that wires to it do not
// become further errors.
std::vector<Node> read_nodes(const json::Value& owner, const ShapeCheck& check);

}  // namespace magnetar::graph
