#pragma once

namespace magnetar::editor {

class Shell;

// The outliner, and the commands of scenes and prefabs.
void add_level(Shell& shell);

}  // namespace magnetar::editor
