#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "authoring/json_edits.hpp"
#include "editor/basics/signal.hpp"

namespace magnetar::editor {

// Draws the literal of a `Curve` as the game would play it. A drag is one change.
class CurvePlot : public QWidget {
 public:
  CurvePlot(authoring::Json curve, int selected_key, std::function<void(authoring::Json)> set);

  // From a time and a value to a point of the widget.
  [[nodiscard]] QPointF to_view(QPointF point) const { return transform().map(point); }

  Signal<int> selected;  // -1 for no key

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  enum class Interpolation : std::uint8_t { linear, constant, smooth, automatic };
  struct Key {
    double time = 0;
    double value = 0;
    Interpolation interpolation = Interpolation::linear;
    double in_tangent = 0;
    double out_tangent = 0;
  };
  struct Curve {
    std::vector<Key> keys;
  };
  enum class Grip : std::uint8_t { none, key, arriving, leaving };

  [[nodiscard]] QTransform transform() const;
  // Where the selected key's tangent is held, if it has an effect.
  [[nodiscard]] std::optional<QPointF> handle(Grip side) const;
  authoring::Json& written_keys();
  void read();
  void select(int index);
  void paint_axes(QPainter& painter) const;

  authoring::Json written_;
  Curve curve_;
  QRectF range_;
  int selected_;
  Grip grip_ = Grip::none;
  QPointF pressed_at_;
  bool has_moved_ = false;
  std::function<void(authoring::Json)> set_;
};

}  // namespace magnetar::editor
