#pragma once

#include <string>

namespace magnetar::editor {

class Banner;
class Workspace;

// Says what is amiss between an open document and the disk, and offers the ways out. Gives false,
// and leaves the banner alone, if nothing is.
bool tell_standing(Banner& banner, Workspace& workspace, const std::string& file);

}  // namespace magnetar::editor
