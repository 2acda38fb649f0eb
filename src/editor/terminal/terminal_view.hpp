#pragma once

#include <QAbstractScrollArea>
#include <QClipboard>
#include <QTimer>

#include "editor/terminal/cell_painter.hpp"
#include "editor/terminal/screen.hpp"

namespace magnetar::editor {

// Shows a terminal's screen and history, and gives it the keys and the mouse.
class TerminalView : public QAbstractScrollArea {
 public:
  // `send` takes what is for the program.
  explicit TerminalView(std::function<void(std::string_view)> send);

  void feed(std::string_view output);
  void copy(QClipboard::Mode mode = QClipboard::Clipboard) const;
  void paste(QClipboard::Mode mode = QClipboard::Clipboard);
  void select_all();
  void forget_history();
  [[nodiscard]] bool has_selection() const { return anchor_ != reach_; }
  // Of a cell on the screen, in the viewport.
  [[nodiscard]] QRectF box_of(Spot cell) const;

  Screen screen;

 protected:
  virtual void follow_size() {}

  bool event(QEvent* event) override;
  bool focusNextPrevChild(bool /*is_next*/) override { return false; }
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void inputMethodEvent(QInputMethodEvent* event) override;
  [[nodiscard]] QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void scrollContentsBy(int dx, int dy) override;
  // Shift keeps the mouse from a program that has asked for it.
  [[nodiscard]] bool is_for_program(const QInputEvent& event) const;

 private:
  struct Click {
    QPointF point;
    quint64 time = 0;  // in ms, by the display's clock
  };

  // The row that is at the top of the view.
  [[nodiscard]] std::int64_t top_row() const;
  // The cell under the point, or with `is_gap` the one after the nearest gap.
  [[nodiscard]] Spot spot_at(QPointF point, bool is_gap) const;
  [[nodiscard]] Spot for_good(Spot spot) const {
    return {spot.row + screen.grid().scrolled(), spot.column};
  }
  void select(Spot anchor, Spot reach);
  [[nodiscard]] bool is_third_click(const QMouseEvent& event) const;
  bool report(const QMouseEvent& event);
  void refresh();
  void go_to_end();
  void paint_cursor(QPainter& painter) const;

  CellPainter cells_;
  // These name lines for good, so that they stay with their text as more comes.
  Spot anchor_;
  Spot reach_;
  std::optional<std::int64_t> held_top_;  // while the user looks at the history
  bool is_refreshing_ = false;
  bool is_selecting_ = false;
  int wheel_rest_ = 0;
  QTimer refresh_;
  std::optional<Click> double_click_;  // until the next press
};

}  // namespace magnetar::editor
