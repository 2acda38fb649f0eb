#pragma once

// Which pins may be joined, as the compiler would have it.

#include <optional>
#include <string>

#include "authoring/graphs/diagram.hpp"

namespace magnetar::authoring {

struct Verdict {
  std::optional<std::string> refusal;    // why not, as a sentence
  const NodeEntry* converter = nullptr;  // the node that has to go between them
};

// The pins may come in either order.
Verdict judge(const Diagram& diagram, const PinName& a, const PinName& b);

// What a wire that is dragged from a pin is looking for.
struct Need {
  bool is_from_output = false;
  bool is_execution = false;
  TypeName type;
  bool is_place = false;  // it comes from a place, or leads to a pin that needs one
};
Need need_of(const Diagram& diagram, const PinName& from);

struct Fit {
  std::string pin;
  int closeness = 0;  // 2 for the very type, 1 for one that converts, 0 for a pin that takes any
};
// The best pin for the wire on a new node of that type.
std::optional<Fit> fit_of(const Vocabulary& vocabulary, const NodeEntry& node, const Need& need);

// Whether the output is a place, and if so the `get` node or other node that it lies in.
std::optional<std::uint32_t> root_of_place(const Diagram& diagram, std::uint32_t node);

}  // namespace magnetar::authoring
