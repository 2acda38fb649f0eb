#include "editor/code/code.hpp"

namespace magnetar::editor {

void add_code(Shell& /*shell*/) {}

}  // namespace magnetar::editor
