#pragma once

#include "blueprint/compiler/body.hpp"
#include "reflect/pattern.hpp"

namespace magnetar::compiler {

// A pin of a fixed type that one of a node's outputs is wired into.
struct Demand {
  std::uint32_t slot = 0;
  const TypeInfo* type = nullptr;
};

// The type of what is wired into the pin. Null if nothing is, or if an error hides it.
const TypeInfo* wire_type(const Body& body, const Pin& pin);

// Works out what a generic node's variables stand for. In order of rank, the evidence is the node's
// "types", wires of containers, literals of containers, other wires and literals, and the demand.
// Whatever then does not fit is left for the check of each pin to report.
Bindings infer(Body& body, const Node& node, Demand demand);

}  // namespace magnetar::compiler
