#include "editor/profiler/profiler.hpp"

namespace magnetar::editor {

void add_profiler(Shell& /*shell*/) {}

}  // namespace magnetar::editor
