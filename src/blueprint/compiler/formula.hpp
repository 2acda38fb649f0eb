#pragma once

#include "blueprint/compiler/body.hpp"
#include "blueprint/compiler/node_types.hpp"

namespace magnetar::compiler {

// Adds the data nodes that the formula's text spells, and wires the last into the formula node.
// `inputs` are its own pins.
void expand_formula(Body& body, NodeId formula, const NameMap<Pin>& inputs, NodeTypes& types);

}  // namespace magnetar::compiler
