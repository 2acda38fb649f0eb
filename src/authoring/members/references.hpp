#pragma once

#include <string>

#include "authoring/members/members.hpp"

namespace magnetar::authoring {

// Rewrites the document's own nodes, wires and formulas for a member that is about to be renamed.
// It fails where the new name could not stand, or would mean something else.
Outcome<void> follow_rename(Json& root, const Member& member, const std::string& from,
                            const std::string& to);

// Whether a node or formula of the graph gets or sets something of that name.
bool names_variable(const Json& graph, std::string_view name);

}  // namespace magnetar::authoring
