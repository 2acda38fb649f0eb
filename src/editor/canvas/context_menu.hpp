#pragma once

#include "editor/canvas/canvas.hpp"

namespace magnetar::editor {

// For a pin, a wire or the selection; and on the bare sheet, the palette. `point` is on the sheet.
void open_context_menu(Canvas& canvas, const Hit& hit, QPointF point);

}  // namespace magnetar::editor
