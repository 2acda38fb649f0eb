#pragma once

#include <QFont>
#include <QPainter>

#include "editor/terminal/grid.hpp"

namespace magnetar::editor {

// Draws a terminal's cells in the theme's colours.
class CellPainter {
 public:
  CellPainter();

  [[nodiscard]] QSizeF cell_size() const { return cell_; }
  // The columns from `first_chosen` to before `last_chosen` are selected.
  void paint_line(QPainter& painter, QPointF corner, const Grid::Line& line, int first_chosen,
                  int last_chosen) const;
  // Its character alone.
  void paint_cell(QPainter& painter, QPointF corner, const Cell& cell, const QColor& color) const;

 private:
  void paint_text(QPainter& painter, QPointF corner, const QString& text, const Pen& pen,
                  const QColor& color) const;

  QFont font_;
  QSizeF cell_;
  double baseline_;
};

}  // namespace magnetar::editor
