#pragma once

#include <string_view>

#include "authoring/collapse/extraction.hpp"

namespace magnetar::authoring {

// The refusal of a function, because of a node.
std::unexpected<Problem> needs_macro(std::string_view node, std::string_view why);

// Leads execution through a function whose data has been passed, if a call can do as the nodes did.
// `moved` are those `inside` and the data nodes that go with them.
Outcome<void> pass_call_flow(const Diagram& diagram, const Extraction::Marks& inside,
                             const Extraction::Marks& moved, Extraction& function);

}  // namespace magnetar::authoring
