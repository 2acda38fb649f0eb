#pragma once

namespace magnetar::editor {

class Shell;

// Ships the project. A build goes on if its page is closed.
void add_build(Shell& shell);

}  // namespace magnetar::editor
