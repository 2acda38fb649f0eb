#pragma once

#include <string>
#include <string_view>

#include "authoring/graphs/graph_edit.hpp"

namespace magnetar::authoring {

// The nodes as text, in the format "nodes/1": with their places, the wires among them, and the
// declarations of the variables that they name.
std::string copy_nodes(const Diagram& diagram, const NodeIds& ids, const Places& places);

// Takes that, or a blueprint's file, for its event graph. The nodes come with their upper left at
// `corner`, and variables that the class lacks are added. Gives the new ids.
Outcome<NodeIds> paste_nodes(GraphEdit& edit, std::string_view text, Point corner);

}  // namespace magnetar::authoring
