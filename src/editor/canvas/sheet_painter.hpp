#pragma once

#include "editor/canvas/marks.hpp"

class QPainter;

namespace magnetar::editor {

// Paints what lies within `area`, which is in the sheet's own units, as the painter's are. The
// further out the zoom, the less detail.
void paint_sheet(QPainter& painter, const Sheet& sheet, const Marks& marks, const QRectF& area,
                 double zoom);

void paint_wire(QPainter& painter, const WireCurve& curve, const QColor& color, double width,
                double zoom);

}  // namespace magnetar::editor
