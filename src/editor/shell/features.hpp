#pragma once

#include "editor/shell.hpp"

namespace magnetar::editor {

class MainWindow;

std::unique_ptr<Shell> make_shell(MainWindow& window);
void add_features(Shell& shell);

}  // namespace magnetar::editor
