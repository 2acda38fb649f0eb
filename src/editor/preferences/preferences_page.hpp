#pragma once

namespace magnetar::editor {

class Shell;

// The user's theme, tools and keys, which hold for all projects.
void add_preferences(Shell& shell);

}  // namespace magnetar::editor
