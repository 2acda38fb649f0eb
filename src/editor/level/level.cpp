#include "editor/level/level.hpp"

namespace magnetar::editor {

void add_level(Shell& /*shell*/) {}

}  // namespace magnetar::editor
