#pragma once

#include "editor/canvas/marks.hpp"

class QPainter;

namespace magnetar::editor {

void paint_node(QPainter& painter, const DrawnNode& node, const NodeShape& shape,
                const NodeMarks& marks, double zoom);

// Its error and its time, which go over all nodes.
void paint_labels(QPainter& painter, const DrawnNode& node, const NodeShape& shape,
                  const NodeMarks& marks, double zoom);
// All that painting it may touch: its caption, its marks and its error too.
QRectF reach_of(const NodeShape& shape);

}  // namespace magnetar::editor
