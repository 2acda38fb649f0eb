#pragma once

#include <string>

#include "authoring/members/members.hpp"

namespace magnetar::authoring {

// Rewrites the document's own nodes, wires and formulas for a member that is about to be renamed.
// Where the new name would mean something else they are left, for its "was" to keep working.
void follow_rename(Json& root, const Member& member, const std::string& from,
                   const std::string& to);

}  // namespace magnetar::authoring
