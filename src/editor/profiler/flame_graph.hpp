#pragma once

#include <QAbstractScrollArea>
#include <memory>

#include "editor/profiler/capture.hpp"

namespace magnetar::editor {

// A capture's tracks, one below the other, along its time. A paint costs what is in view, however
// many spans there are.
class FlameGraph : public QAbstractScrollArea {
 public:
  FlameGraph();

  void show_capture(std::shared_ptr<const Capture> capture);
  // For each scope, whether it stands out. If it is empty, all do.
  void highlight(std::vector<bool> scopes);
  void fit();
  void go_to_longest(std::uint32_t scope);

  // In nanoseconds.
  [[nodiscard]] double first_time() const { return first_; }
  [[nodiscard]] double time_in_view() const { return extent_; }
  // Points are the viewport's.
  [[nodiscard]] const Capture::Span* span_at(QPoint point) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  bool viewportEvent(QEvent* event) override;

 private:
  using Row = std::vector<Capture::Span>;

  [[nodiscard]] double per_pixel() const { return extent_ / std::max(viewport()->width(), 1); }
  [[nodiscard]] double x_of(std::int64_t time) const {
    return (static_cast<double>(time) - first_) / per_pixel();
  }
  [[nodiscard]] int top_of(std::size_t track) const;
  void look_at(double first, double extent);
  void look_at(const Capture::Span& span);
  void zoom(double factor, double x);
  void hover(const Capture::Span* span, QPoint global);
  void paint_ruler(QPainter& painter) const;
  void paint_row(QPainter& painter, const Row& row, int top) const;

  std::shared_ptr<const Capture> capture_;
  std::vector<int> tops_{0};  // of each track, and then of what would follow
  std::vector<bool> highlighted_;
  std::vector<std::uint8_t> hues_;  // of each scope
  double first_ = 0;
  double extent_ = 1;
  QPoint last_point_;
  const Capture::Span* hovered_ = nullptr;
};

}  // namespace magnetar::editor
