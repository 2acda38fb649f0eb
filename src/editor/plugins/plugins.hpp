#pragma once

namespace magnetar::editor {

class Shell;

// What the project's plugins add to the editor.
void add_plugins(Shell& shell);

}  // namespace magnetar::editor
