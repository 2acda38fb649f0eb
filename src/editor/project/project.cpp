#include "editor/project/project.hpp"

namespace magnetar::editor {

void add_project(Shell& /*shell*/) {}

}  // namespace magnetar::editor
