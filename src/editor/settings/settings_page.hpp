#pragma once

namespace magnetar::editor {

class Shell;

// `magnetar.toml` opens as forms, among which is the input map.
void add_settings(Shell& shell);

}  // namespace magnetar::editor
