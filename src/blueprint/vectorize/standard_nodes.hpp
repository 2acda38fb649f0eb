#pragma once

// What is known of the standard library's nodes beyond their declarations.

#include <optional>
#include <span>

#include "blueprint/vectorize/path.hpp"
#include "reflect/node_info.hpp"

namespace magnetar::vectorize {

inline bool is_standard(const NodeInfo& node) {
  return node.header.starts_with("blueprint/nodes/");
}

// The node in SIMD, with the very bits of its function: from the inputs, all the parts of its
// outputs in order. `type` is that of its first input. Nothing if it has no such form.
std::optional<Ids> lower_standard_node(const NodeInfo& node, const TypeInfo& type,
                                       std::span<const Ids> inputs, batch::Recipe& recipe);

// How a node that reads or writes the world goes about it. None of these touches a component's
// fields, or runs a graph.
enum class Reach : std::uint8_t {
  unknown,
  asks,  // from the game's thread only
  asks_from_any_thread,
  tells,  // and changes nothing that a node can ask about
  changes,
  destroys,
};
Reach reach_of(const NodeInfo& node);

}  // namespace magnetar::vectorize
