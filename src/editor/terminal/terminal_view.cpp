#include "editor/terminal/terminal_view.hpp"

#include <QApplication>
#include <QScrollBar>

#include "editor/basics/text.hpp"
#include "editor/look/theme.hpp"
#include "editor/terminal/keys.hpp"

namespace magnetar::editor {
namespace {

constexpr QPointF margin(8, 4);
constexpr int frame_time = 16;  // in ms
constexpr int wheel_notch = 120;
constexpr int rows_in_notch = 3;

// A path or an option counts as one.
bool is_in_word(const Cell& cell) {
  return cell.width == 0 || QChar::isLetterOrNumber(cell.codes[0]) ||
         std::u32string_view(U"_-./~+@%").contains(cell.codes[0]);
}

}  // namespace

TerminalView::TerminalView(std::function<void(std::string_view)> send) : screen(std::move(send)) {
  setFrameShape(NoFrame);
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_InputMethodEnabled);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  viewport()->setCursor(Qt::IBeamCursor);
  viewport()->setMouseTracking(true);
  refresh_.setSingleShot(true);
  connect(&refresh_, &QTimer::timeout, this, &TerminalView::refresh);
  theme_changed().listen(this, [this] { refresh(); });
}

void TerminalView::feed(std::string_view output) {
  const bool was_alternate = screen.modes().is_alternate;
  screen.feed(output);
  if (screen.modes().is_alternate != was_alternate) go_to_end();
  if (!refresh_.isActive()) refresh_.start(frame_time);
}

std::int64_t TerminalView::top_row() const {
  const Grid& grid = screen.grid();
  return held_top_ ? std::clamp<std::int64_t>(*held_top_ - grid.scrolled(), -grid.history(), 0) : 0;
}

void TerminalView::refresh() {
  is_refreshing_ = true;
  verticalScrollBar()->setRange(-screen.grid().history(), 0);
  verticalScrollBar()->setPageStep(screen.grid().rows());
  verticalScrollBar()->setValue(static_cast<int>(top_row()));
  is_refreshing_ = false;
  viewport()->update();
}

void TerminalView::scrollContentsBy(int /*dx*/, int /*dy*/) {
  if (is_refreshing_) return;
  const int top = verticalScrollBar()->value();
  held_top_ = top == 0 ? std::nullopt : std::optional(top + screen.grid().scrolled());
  viewport()->update();
}

void TerminalView::go_to_end() {
  held_top_.reset();
  anchor_ = reach_;
  refresh();
}

void TerminalView::forget_history() {
  screen.forget_history();
  go_to_end();
}

void TerminalView::resizeEvent(QResizeEvent* /*event*/) {
  const QSizeF room = QSizeF(viewport()->size()) - QSizeF(margin.x() * 1.5, margin.y() * 1.5);
  const auto size = [this] { return std::pair(screen.grid().rows(), screen.grid().columns()); };
  const auto before = size();
  screen.resize(static_cast<int>(room.height() / cells_.cell_size().height()),
                static_cast<int>(room.width() / cells_.cell_size().width()));
  if (size() == before) return;
  follow_size();
  go_to_end();
}

QRectF TerminalView::box_of(Spot cell) const {
  const QSizeF size = cells_.cell_size();
  return {margin + QPointF(cell.column * size.width(),
                           static_cast<double>(cell.row - top_row()) * size.height()),
          size};
}

Spot TerminalView::spot_at(QPointF point, bool is_gap) const {
  const QSizeF size = cells_.cell_size();
  point -= margin;
  return {top_row() + std::clamp(qFloor(point.y() / size.height()), 0, screen.grid().rows() - 1),
          std::clamp(qFloor(point.x() / size.width() + (is_gap ? 0.5 : 0)), 0,
                     screen.grid().columns() - (is_gap ? 0 : 1))};
}

void TerminalView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), theme().canvas);
  const Grid& grid = screen.grid();
  const auto [first, last] = std::minmax(anchor_, reach_);
  for (std::int64_t row = top_row(); row < top_row() + grid.rows(); ++row) {
    const std::int64_t line = row + grid.scrolled();
    const int start = line < first.row ? grid.columns() : line == first.row ? first.column : 0;
    const int end = line > last.row ? 0 : line == last.row ? last.column : grid.columns();
    cells_.paint_line(painter, box_of({row, 0}).topLeft(), grid.line(row), start, end);
  }
  if (screen.modes().shows_cursor) paint_cursor(painter);
}

void TerminalView::paint_cursor(QPainter& painter) const {
  const Cell cell = screen.grid().cell(screen.cursor());
  QRectF box = box_of(screen.cursor());
  box.setWidth(box.width() * std::max<int>(cell.width, 1));
  const int shape = screen.modes().cursor_shape;
  if (!hasFocus()) {
    painter.setPen(theme().faint);
    return painter.drawRect(box.toRect().adjusted(0, 0, -1, -1));
  }
  if (shape == VTERM_PROP_CURSORSHAPE_UNDERLINE) box.setTop(box.bottom() - 2);
  if (shape == VTERM_PROP_CURSORSHAPE_BAR_LEFT) box.setWidth(2);
  painter.fillRect(box, theme().text);
  if (shape == VTERM_PROP_CURSORSHAPE_BLOCK)
    cells_.paint_cell(painter, box.topLeft(), cell, theme().canvas);
}

bool TerminalView::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    event->setAccepted(
        !is_for_editor(static_cast<QKeyEvent&>(*event), screen.modes().is_alternate));
    return true;
  }
  if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
    (event->type() == QEvent::FocusIn ? vterm_state_focus_in
                                      : vterm_state_focus_out)(screen.state());
    viewport()->update();
  }
  return QAbstractScrollArea::event(event);
}

void TerminalView::keyPressEvent(QKeyEvent* event) {
  const QKeyCombination keys = event->keyCombination();
  if (keys == (Qt::CTRL | Qt::SHIFT | Qt::Key_C) || keys == (Qt::CTRL | Qt::Key_Insert))
    return copy();
  if (keys == (Qt::CTRL | Qt::SHIFT | Qt::Key_V) || keys == (Qt::SHIFT | Qt::Key_Insert))
    return paste();
  if (keys == (Qt::SHIFT | Qt::Key_PageUp))
    return verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepSub);
  if (keys == (Qt::SHIFT | Qt::Key_PageDown))
    return verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepAdd);
  if (send_key(screen.vterm(), *event)) go_to_end();
}

void TerminalView::inputMethodEvent(QInputMethodEvent* event) {
  if (event->commitString().isEmpty()) return;
  send_text(screen.vterm(), event->commitString());
  go_to_end();
}

QVariant TerminalView::inputMethodQuery(Qt::InputMethodQuery query) const {
  if (query == Qt::ImCursorRectangle) return box_of(screen.cursor());
  return QAbstractScrollArea::inputMethodQuery(query);
}

void TerminalView::select(Spot anchor, Spot reach) {
  anchor_ = anchor;
  reach_ = reach;
  viewport()->update();
}

void TerminalView::select_all() {
  const Grid& grid = screen.grid();
  std::int64_t last = grid.rows() - 1;
  while (last > 0 && grid.line(last).cells.empty()) --last;
  select(for_good({-grid.history(), 0}), for_good({last, grid.columns()}));
}

void TerminalView::copy(QClipboard::Mode mode) const {
  if (!has_selection()) return;
  const auto [first, last] = std::minmax(anchor_, reach_);
  const std::int64_t scrolled = screen.grid().scrolled();
  QApplication::clipboard()->setText(
      qt(screen.text({first.row - scrolled, first.column}, {last.row - scrolled, last.column})),
      mode);
}

void TerminalView::paste(QClipboard::Mode mode) {
  screen.paste(QApplication::clipboard()->text(mode).toStdString());
  go_to_end();
}

bool TerminalView::is_for_program(const QInputEvent& event) const {
  return screen.modes().reports_mouse && !event.modifiers().testFlag(Qt::ShiftModifier) &&
         !is_selecting_;
}

bool TerminalView::report(const QMouseEvent& event) {
  if (!is_for_program(event)) return false;
  const Spot at = spot_at(event.position(), false);
  vterm_mouse_move(screen.vterm(), std::max(static_cast<int>(at.row), 0), at.column,
                   modifiers_of(event));
  const Qt::MouseButton button = event.button();
  if (const int number = button == Qt::LeftButton     ? 1
                         : button == Qt::MiddleButton ? 2
                         : button == Qt::RightButton  ? 3
                                                      : 0)
    vterm_mouse_button(screen.vterm(), number, event.isBeginEvent(), modifiers_of(event));
  return true;
}

bool TerminalView::is_third_click(const QMouseEvent& event) const {
  return double_click_ &&
         std::cmp_less_equal(event.timestamp() - double_click_->time,
                             QApplication::doubleClickInterval()) &&
         (event.position() - double_click_->point).manhattanLength() <
             QApplication::startDragDistance();
}

void TerminalView::mousePressEvent(QMouseEvent* event) {
  if (report(*event)) return;
  if (event->button() == Qt::MiddleButton) paste(QClipboard::Selection);
  if (event->button() != Qt::LeftButton) return;
  Spot start = spot_at(event->position(), true);
  Spot end = start;
  is_selecting_ = !is_third_click(*event);
  double_click_.reset();
  // A third click takes the whole line.
  if (!is_selecting_) {
    for (start.column = 0; screen.grid().line(start.row - 1).wraps;) --start.row;
    for (end.column = screen.grid().columns(); screen.grid().line(end.row).wraps;) ++end.row;
  }
  select(for_good(start), for_good(end));
}

void TerminalView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (is_for_program(*event) || event->button() != Qt::LeftButton) return mousePressEvent(event);
  Spot start = spot_at(event->position(), false);
  Spot end = start;
  while (is_in_word(screen.grid().cell({start.row, start.column - 1}))) --start.column;
  while (is_in_word(screen.grid().cell(end))) ++end.column;
  select(for_good(start), for_good(end));
  double_click_ = {event->position(), event->timestamp()};
}

void TerminalView::mouseMoveEvent(QMouseEvent* event) {
  if (report(*event) || !is_selecting_) return;
  const double y = event->position().y();
  if (y < 0 || y > viewport()->height())
    verticalScrollBar()->setValue(verticalScrollBar()->value() + (y < 0 ? -1 : 1));
  select(anchor_, for_good(spot_at(event->position(), true)));
}

void TerminalView::mouseReleaseEvent(QMouseEvent* event) {
  if (report(*event) || event->button() != Qt::LeftButton) return;
  is_selecting_ = false;
  copy(QClipboard::Selection);
}

void TerminalView::wheelEvent(QWheelEvent* event) {
  if (!is_for_program(*event) && !screen.modes().is_alternate)
    return QAbstractScrollArea::wheelEvent(event);
  wheel_rest_ += event->angleDelta().y();
  const bool is_up = wheel_rest_ > 0;
  for (; std::abs(wheel_rest_) >= wheel_notch; wheel_rest_ -= is_up ? wheel_notch : -wheel_notch) {
    if (is_for_program(*event)) {
      vterm_mouse_button(screen.vterm(), is_up ? 4 : 5, true, modifiers_of(*event));
      continue;
    }
    for (int i = 0; i < rows_in_notch; ++i)
      vterm_keyboard_key(screen.vterm(), is_up ? VTERM_KEY_UP : VTERM_KEY_DOWN, VTERM_MOD_NONE);
  }
}

}  // namespace magnetar::editor
