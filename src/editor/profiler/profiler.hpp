#pragma once

namespace magnetar::editor {

class Shell;

// A panel with the time of the game and the editor.
void add_profiler(Shell& shell);

}  // namespace magnetar::editor
