#include "editor/desktop/desktop.hpp"

namespace magnetar::editor {

void add_desktop(Shell& /*shell*/) {}

}  // namespace magnetar::editor
