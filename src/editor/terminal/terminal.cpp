#include "editor/terminal/terminal.hpp"

namespace magnetar::editor {

void add_terminal(Shell& /*shell*/) {}

}  // namespace magnetar::editor
