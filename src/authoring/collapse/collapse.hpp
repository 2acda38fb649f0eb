#pragma once

// Moves nodes into a new macro or function, and leaves one node in their place. The graph does
// just what it did before. Where it could not, that is a problem, which says why.

#include <string>

#include "authoring/graphs/graph_edit.hpp"

namespace magnetar::authoring {

// `places` are those of all the graph's nodes. Each gives the id of the node that it leaves.
Outcome<std::string> collapse_to_macro(GraphEdit& edit, const NodeIds& ids, const Places& places,
                                       const std::string& name);
Outcome<std::string> collapse_to_function(GraphEdit& edit, const NodeIds& ids, const Places& places,
                                          const std::string& name);

}  // namespace magnetar::authoring
