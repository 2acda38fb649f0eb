#pragma once

namespace magnetar::editor {

class Shell;

// The C++ editor, which also edits any other text.
void add_code(Shell& shell);

}  // namespace magnetar::editor
