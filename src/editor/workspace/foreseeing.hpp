#pragma once

#include "authoring/files/foresight.hpp"

namespace magnetar::editor {

class Workspace;

// Of the project as it is now, with its unsaved edits and what its C++ declares.
authoring::Foresight foresight_of(const Workspace& workspace);

}  // namespace magnetar::editor
