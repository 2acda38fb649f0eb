#pragma once

namespace magnetar::editor {

class Shell;

// The project's settings and build, and the user's preferences.
void add_project(Shell& shell);

}  // namespace magnetar::editor
