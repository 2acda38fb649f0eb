#pragma once

namespace magnetar::editor {

class Shell;

// The editor's ties to the desktop.
void add_desktop(Shell& shell);

}  // namespace magnetar::editor
