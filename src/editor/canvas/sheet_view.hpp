#pragma once

#include <QImage>
#include <QWidget>

#include "editor/canvas/open_graph.hpp"

namespace magnetar::editor {

// Shows a graph at any pan and zoom. The picture is kept, so that a pan paints only the strip that
// it uncovers, and what is drawn over the graph costs nothing of the graph.
class SheetView : public QWidget {
 public:
  SheetView(Desk& desk, const std::string& file, const GraphName& name);

  [[nodiscard]] double zoom() const { return zoom_; }
  [[nodiscard]] QPointF to_sheet(QPointF point) const { return (point - offset()) / zoom_; }
  [[nodiscard]] QPointF to_view(QPointF point) const { return point * zoom_ + offset(); }
  [[nodiscard]] QRectF to_view(const QRectF& box) const {
    return {to_view(box.topLeft()), box.size() * zoom_};
  }

  void pan_by(QPointF distance);
  // What lies at that point of the view stays there.
  void zoom_at(QPointF point, double zoom);
  // Shows all of the box, at full size if there is room.
  void frame(const QRectF& box);
  // Likewise, but with as little change as will do.
  void bring_into_view(const QRectF& box);
  // Selects the node, and brings it into view at a size that can be read.
  void reveal(const std::string& node);

  OpenGraph graph;

 protected:
  // In the view's units.
  virtual void paint_overlay(QPainter& painter) = 0;
  void paintEvent(QPaintEvent* event) override;

 private:
  // In whole pixels of the screen, so that the picture can be moved as it is.
  [[nodiscard]] QPoint pixel_offset() const { return (pan_ * devicePixelRatio()).toPoint(); }
  [[nodiscard]] QPointF offset() const { return QPointF(pixel_offset()) / devicePixelRatio(); }
  void frame_first();
  void refresh_picture();
  void paint_part(const QRect& pixels);

  QPointF pan_;
  double zoom_ = 1;
  bool is_framed_ = false;
  std::string to_reveal_;
  QImage picture_;
  QPoint picture_offset_;
  bool is_stale_ = true;
};

}  // namespace magnetar::editor
