#include "editor/plugins/plugins.hpp"

namespace magnetar::editor {

void add_plugins(Shell& /*shell*/) {}

}  // namespace magnetar::editor
