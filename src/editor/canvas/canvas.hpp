#pragma once

#include <QTimer>
#include <optional>

#include "editor/canvas/sheet_view.hpp"

namespace magnetar::editor {

class HoverCard;

// The type of a drag from the class panel. It holds node types, a line each, the likeliest first.
inline constexpr const char* node_types_mime = "application/x-magnetar-node-types";
// A component of the prefab whose graph it is, and after a colon the path of the child that has it.
inline constexpr const char* component_mime = "application/x-magnetar-component";

// The graph editor: what the mouse does to a graph.
class Canvas : public SheetView {
 public:
  Canvas(Desk& desk, const std::string& file, const GraphName& name);

  // Where something new goes: under the mouse, or else in the middle.
  [[nodiscard]] QPointF insertion_point() const;
  // What is said beside a wire that is being dragged.
  [[nodiscard]] const QString& advice() const { return advice_; }
  // Marks the pin, until the next click.
  void point_at(const std::string& node, const std::string& pin);
  [[nodiscard]] const std::optional<PinName>& pointed() const { return pointed_; }
  // Keeps a wire in view, from the pin to that point, for as long as the popup is open.
  void dangle(const PinName& from, QPointF to, QObject* popup);

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void hideEvent(QHideEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void paint_overlay(QPainter& painter) override;

 private:
  enum class Gesture : std::uint8_t { none, pan, box, move, resize, wire };

  [[nodiscard]] Hit hit_at(QPointF point) const {
    return graph.sheet().hit(to_sheet(point), zoom());
  }
  void press_left(const Hit& hit, Qt::KeyboardModifiers modifiers);
  void begin_move(const Hit& hit, Qt::KeyboardModifiers modifiers);
  void begin_wire(const Hit& hit, Qt::KeyboardModifiers modifiers);
  void drag();
  void scroll_at_edge();
  void finish();
  void finish_wire();
  void cancel();
  [[nodiscard]] Places dragged_places() const;
  // The pin that the wire would join, if it were let go now.
  [[nodiscard]] std::optional<PinName> wire_target() const;
  void hover();
  void show_card();
  void paint_advice(QPainter& painter) const;

  Gesture gesture_ = Gesture::none;
  Qt::MouseButton button_ = Qt::NoButton;
  bool has_moved_ = false;
  std::optional<QPointF> mouse_;  // in the view, while it is over it
  QPointF pressed_at_;            // in the view
  QPointF origin_;                // likewise, but on the sheet
  std::string pressed_node_;
  NodeIds kept_;  // selected before a box
  Places start_;  // of what is being moved
  PinName wire_from_;
  std::optional<PinName> lifted_;  // the other end that the wire was taken off
  QString advice_;
  bool is_refused_ = false;
  std::optional<std::pair<PinName, QPointF>> dangling_;
  std::optional<PinName> pointed_;
  Hit hovered_;
  HoverCard* card_;
  QTimer hover_timer_;
  QTimer edge_timer_;
};

}  // namespace magnetar::editor
