#include "editor/profiler/flame_graph.hpp"

#include <fmt/format.h>

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <cmath>

#include "editor/basics/text.hpp"
#include "editor/look/theme.hpp"

namespace magnetar::editor {
namespace {

using Span = Capture::Span;

constexpr int ruler_height = 20;
constexpr int heading_height = 19;
constexpr int row_height = 17;
constexpr double least_extent = 100;  // in ns
constexpr int hues[] = {24, 42, 88, 148, 178, 205, 228, 268, 312, 352};

QColor color_of(std::size_t hue) {
  return theme().is_dark ? QColor::fromHsl(hues[hue], 112, 92)
                         : QColor::fromHsl(hues[hue], 165, 188);
}

// The first that ends after that time.
const Span* first_after(const Span* begin, const Span* end, double time) {
  return std::partition_point(
      begin, end, [time](const Span& span) { return static_cast<double>(span.end()) <= time; });
}

}  // namespace

FlameGraph::FlameGraph() {
  setFrameShape(NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  verticalScrollBar()->setSingleStep(row_height);
  viewport()->setMouseTracking(true);
  setAccessibleName("Flame graph");
}

void FlameGraph::show_capture(std::shared_ptr<const Capture> capture) {
  capture_ = std::move(capture);
  hovered_ = nullptr;
  highlighted_.clear();
  hues_.clear();
  tops_ = {0};
  for (const Capture::Scope& scope : capture_->scopes)
    hues_.push_back(std::hash<std::string>()(scope.name) % std::size(hues));
  for (const Capture::Track& track : capture_->tracks)
    tops_.push_back(tops_.back() + heading_height +
                    static_cast<int>(track.rows.size()) * row_height + 3);
  resizeEvent(nullptr);
  verticalScrollBar()->setValue(0);
  fit();
}

void FlameGraph::highlight(std::vector<bool> scopes) {
  highlighted_ = std::move(scopes);
  viewport()->update();
}

int FlameGraph::top_of(std::size_t track) const {
  return ruler_height + tops_[track] - verticalScrollBar()->value();
}

void FlameGraph::resizeEvent(QResizeEvent* /*event*/) {
  const int room = viewport()->height() - ruler_height;
  verticalScrollBar()->setRange(0, std::max(tops_.back() - room, 0));
  verticalScrollBar()->setPageStep(room);
}

void FlameGraph::look_at(double first, double extent) {
  if (capture_ == nullptr) return;
  const double whole = std::max(static_cast<double>(capture_->length), least_extent);
  extent_ = std::clamp(extent, least_extent, whole);
  first_ = std::clamp(first, 0.0, whole - extent_);
  hover(nullptr, {});
  viewport()->update();
}

void FlameGraph::look_at(const Span& span) {
  const double extent = std::max(static_cast<double>(span.length) * 1.25, least_extent);
  look_at(static_cast<double>(span.start) - (extent - static_cast<double>(span.length)) / 2,
          extent);
}

void FlameGraph::fit() { look_at(0, INFINITY); }

void FlameGraph::go_to_longest(std::uint32_t scope) {
  const Span& longest = capture_->scopes[scope].longest;
  look_at(longest);
  for (const auto [number, track] : capture_->tracks | std::views::enumerate) {
    for (const auto [depth, row] : track.rows | std::views::enumerate) {
      const auto found = std::ranges::lower_bound(row, longest.start, {}, &Span::start);
      if (found == row.end() || found->start != longest.start || found->scope != scope) continue;
      const int bottom = tops_[number] + heading_height + static_cast<int>(depth + 1) * row_height;
      return verticalScrollBar()->setValue(
          std::max(tops_[number], bottom - verticalScrollBar()->pageStep()));
    }
  }
}

void FlameGraph::zoom(double factor, double x) {
  const double extent = std::max(extent_ / factor, least_extent);
  look_at(first_ + (extent_ - extent) * x / std::max(viewport()->width(), 1), extent);
}

const Span* FlameGraph::span_at(QPoint point) const {
  if (capture_ == nullptr || point.y() < ruler_height) return nullptr;
  for (const auto [number, track] : capture_->tracks | std::views::enumerate) {
    const int within = point.y() - top_of(number) - heading_height;
    if (within < 0 || within / row_height >= std::ssize(track.rows)) continue;
    const Row& row = track.rows[within / row_height];
    const Span* end = row.data() + row.size();
    // One that is a line wide can be pointed at from beside it.
    for (const int slack : {0, 2}) {
      const Span* span = first_after(row.data(), end, first_ + (point.x() - slack) * per_pixel());
      if (span != end && x_of(span->start) <= point.x() + 1 + slack) return span;
    }
  }
  return nullptr;
}

void FlameGraph::hover(const Span* span, QPoint global) {
  if (std::exchange(hovered_, span) == span) return;
  viewport()->update();
  if (span == nullptr) return QToolTip::hideText();
  const Capture::Scope& scope = capture_->scopes[span->scope];
  const std::string facts =
      fmt::format("{} at {}\n{} in all, in {} {}", time_text(static_cast<double>(span->length)),
                  time_text(static_cast<double>(span->start)), time_text(scope.total), scope.count,
                  scope.count == 1 ? "call" : "calls");
  QToolTip::showText(global,
                     "<qt><nobr><b>" + as_short_line(scope.name, 80).toHtmlEscaped() +
                         "</b> &nbsp;" + as_short_line(scope.category, 40).toHtmlEscaped() +
                         "<br>" + as_html(facts) + "</nobr></qt>",
                     viewport());
}

void FlameGraph::wheelEvent(QWheelEvent* event) {
  const QPoint turn = event->angleDelta();
  if (event->modifiers().testFlag(Qt::ShiftModifier))
    return verticalScrollBar()->setValue(verticalScrollBar()->value() - turn.y() / 3);
  look_at(first_ - turn.x() * per_pixel(), extent_);
  zoom(std::pow(1.4, turn.y() / 120.0), event->position().x());
}

void FlameGraph::keyPressEvent(QKeyEvent* event) {
  const double middle = viewport()->width() / 2.0;
  switch (event->key()) {
    case Qt::Key_Home: return fit();
    case Qt::Key_Left: return look_at(first_ - extent_ / 5, extent_);
    case Qt::Key_Right: return look_at(first_ + extent_ / 5, extent_);
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoom(2, middle);
    case Qt::Key_Minus: return zoom(0.5, middle);
    default: QAbstractScrollArea::keyPressEvent(event);
  }
}

void FlameGraph::mousePressEvent(QMouseEvent* event) { last_point_ = event->pos(); }

void FlameGraph::mouseMoveEvent(QMouseEvent* event) {
  const QPoint moved = event->pos() - std::exchange(last_point_, event->pos());
  if (event->buttons() == Qt::NoButton)
    return hover(span_at(event->pos()), event->globalPosition().toPoint());
  verticalScrollBar()->setValue(verticalScrollBar()->value() - moved.y());
  look_at(first_ - moved.x() * per_pixel(), extent_);
}

void FlameGraph::mouseDoubleClickEvent(QMouseEvent* event) {
  const Span* span = span_at(event->pos());
  span != nullptr ? look_at(*span) : fit();
}

bool FlameGraph::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::Leave) hover(nullptr, {});
  return QAbstractScrollArea::viewportEvent(event);
}

void FlameGraph::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  const QRect all = viewport()->rect();
  painter.fillRect(all, theme().canvas);
  if (capture_ == nullptr || capture_->tracks.empty()) {
    painter.setPen(theme().faint);
    painter.drawText(all, Qt::AlignCenter | Qt::TextWordWrap,
                     capture_ != nullptr
                         ? "This capture has no spans."
                         : "Press Record to see where the time goes, in the game and the editor.");
    return;
  }
  painter.setFont(text_font(11));
  paint_ruler(painter);
  painter.setClipRect(all.adjusted(0, ruler_height, 0, 0));
  for (const auto [number, track] : capture_->tracks | std::views::enumerate) {
    int top = top_of(number);
    if (top > all.height() || top_of(number + 1) < 0) continue;
    const QRect heading(0, top, all.width(), heading_height - 1);
    const QString process = as_short_line(track.process, 40);
    painter.fillRect(heading, theme().panel);
    painter.setFont(text_font(11, true));
    painter.setPen(theme().text);
    painter.drawText(heading.adjusted(8, 0, 0, 0), Qt::AlignVCenter, process);
    const int indent = painter.fontMetrics().horizontalAdvance(process) + 16;
    painter.setFont(text_font(11));
    painter.setPen(theme().faint);
    painter.drawText(heading.adjusted(indent, 0, 0, 0), Qt::AlignVCenter,
                     as_short_line(track.thread, 60));
    top += heading_height;
    for (const Row& row : track.rows) {
      if (top > 0 && top < all.height()) paint_row(painter, row, top);
      top += row_height;
    }
  }
}

void FlameGraph::paint_ruler(QPainter& painter) const {
  const QRect all = viewport()->rect();
  painter.fillRect(0, 0, all.width(), ruler_height, theme().panel);
  painter.fillRect(0, ruler_height - 1, all.width(), 1, theme().line);
  const double least_step = std::max(per_pixel() * 100, 1.0);
  double step = std::pow(10, std::floor(std::log10(least_step)));
  step *= step * 2 >= least_step ? 2 : step * 5 >= least_step ? 5 : 10;
  const auto [unit, name] = first_ + extent_ >= 2e9   ? std::pair(1e9, "s")
                            : first_ + extent_ >= 2e6 ? std::pair(1e6, "ms")
                                                      : std::pair(1e3, "µs");
  const int decimals = std::max(static_cast<int>(std::ceil(std::log10(unit / step) - 1e-9)), 0);
  painter.setPen(theme().faint);
  for (int i = 0; i <= all.width() / 100 + 1; ++i) {
    const double time = (std::floor(first_ / step) + i) * step;
    const int x = static_cast<int>((time - first_) / per_pixel());
    painter.fillRect(x, ruler_height, 1, all.height(), theme().grid);
    painter.fillRect(x, 6, 1, ruler_height - 6, theme().line);
    painter.drawText(x + 5, 14, qt(fmt::format("{:.{}f} {}", time / unit, decimals, name)));
  }
}

void FlameGraph::paint_row(QPainter& painter, const Row& row, int top) const {
  const double width = viewport()->width();
  const auto stands_out = [this](const Span& span) {
    return highlighted_.empty() || highlighted_[span.scope];
  };
  const Span* end = row.data() + row.size();
  for (const Span* next = first_after(row.data(), end, first_);
       next != end && x_of(next->start) < width;) {
    const Span* span = next;
    const int left = static_cast<int>(std::max(x_of(span->start), 0.0));
    const int right = std::max(static_cast<int>(std::min(x_of(span->end()), width)), left + 1);
    // Those that end within its last pixel share its line.
    next = first_after(span + 1, end, first_ + right * per_pixel());
    if (right == left + 1) {
      const Span* sought = std::min(next, span + 64);
      if (const Span* found = std::find_if(span, sought, stands_out); found != sought) span = found;
    }
    const QRect box(left, top, right - left - (right - left > 3 ? 1 : 0), row_height - 1);
    const QColor color = color_of(hues_[span->scope]);
    painter.fillRect(box, !stands_out(*span) ? mixed(theme().canvas, theme().faint, 0.18)
                          : span == hovered_ ? mixed(color, theme().text, 0.22)
                          : box.width() < 3  ? mixed(color, theme().text, 0.15)
                                             : color);
    if (box.width() < 28) continue;
    QString label = as_short_line(capture_->scopes[span->scope].name, 120);
    const QString full = label + "  " + qt(time_text(static_cast<double>(span->length)));
    const QFontMetrics metrics = painter.fontMetrics();
    if (metrics.horizontalAdvance(full) <= box.width() - 8) label = full;
    painter.setPen(stands_out(*span) ? theme().text : theme().faint);
    painter.drawText(box.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
                     metrics.elidedText(label, Qt::ElideRight, box.width() - 6));
  }
}

}  // namespace magnetar::editor
