#pragma once

namespace magnetar::editor {

class Shell;

// A panel with the user's shell.
void add_terminal(Shell& shell);

}  // namespace magnetar::editor
