#pragma once

namespace magnetar::editor {

class Shell;

// The commands for what is selected in the asset browser. Pages and breakpoints follow their files.
void add_file_commands(Shell& shell);

}  // namespace magnetar::editor
