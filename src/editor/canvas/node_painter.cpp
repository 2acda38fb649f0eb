#include "editor/canvas/node_painter.hpp"

#include <QFontMetricsF>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <ranges>

#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"

namespace magnetar::editor {
namespace {

using Style = NodeShape::Style;

constexpr double radius = 6;
constexpr double least_error_width = 260;
// Below these zooms, text and then all else would be a blur.
constexpr double readable = 0.42;
constexpr double recognisable = 0.25;

class NodePainter {
 public:
  NodePainter(QPainter& painter, const DrawnNode& node, const NodeShape& shape,
              const NodeMarks& marks, double zoom)
      : painter_(painter),
        node_(node),
        shape_(shape),
        marks_(marks),
        zoom_(zoom),
        box_({}, shape.box.size()) {}

  void paint() {
    if (shape_.style == Style::comment) return comment();
    if (zoom_ < recognisable) return outline();
    if (shape_.style == Style::knot) return knot();
    if (marks_.heat > 0) frame(faded(theme().live, 0.15 + 0.6 * marks_.heat), 2 + 7 * marks_.heat);
    if (marks_.is_current) frame(theme().warning, 5);
    body();
    for (const bool is_output : {false, true}) {
      for (const auto& [pin, shape] :
           std::views::zip(node_.pins(is_output), shape_.pins(is_output)))
        paint_pin(pin, shape);
    }
    if (zoom_ >= readable) texts();
    breakpoint();
  }

  // These reach beyond the node, where a neighbour must not hide them.
  void labels() {
    if (zoom_ < readable) return;
    if (marks_.seconds > 0) tag(qt(duration_text(marks_.seconds)), {10, -15}, theme().live);
    if (const Diagnostic* worst = marks_.worst())
      tag(as_short_line(worst->message), {0, box_.bottom() + 4}, theme().color_of(worst->severity));
  }

 private:
  // Drawing at a point skips the layout that drawing in a box takes.
  void write(const QString& text, const QFont& font, const QColor& color, double x, double middle) {
    if (text.isEmpty()) return;
    painter_.setFont(font);
    painter_.setPen(color);
    painter_.drawText(QPointF(x, middle + 0.35 * font.pixelSize()), text);
  }

  void rounded(const QRectF& box, double corner, const QPen& pen, const QBrush& brush) {
    painter_.setPen(pen);
    painter_.setBrush(brush);
    painter_.drawRoundedRect(box, corner, corner);
  }

  [[nodiscard]] double corner() const {
    return shape_.style == Style::pill ? box_.height() / 2 : radius;
  }

  void frame(const QColor& color, double width) {
    const double out = width / 2;
    rounded(box_.adjusted(-out, -out, out, out), corner() + out, QPen(color, width), Qt::NoBrush);
  }

  [[nodiscard]] std::optional<QColor> edge() const {
    if (marks_.is_selected) return theme().accent;
    if (const Diagnostic* worst = marks_.worst()) return theme().color_of(worst->severity);
    return node_.entry == nullptr ? std::optional(theme().error) : std::nullopt;
  }

  void outline() {
    const QColor color = marks_.is_current
                             ? theme().warning
                             : edge().value_or(mixed(shape_.color, theme().live, marks_.heat));
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.fillRect(box_, color);
    painter_.setRenderHint(QPainter::Antialiasing);
  }

  void comment() {
    const QColor tint = mixed(theme().faint, theme().accent, 0.35);
    const QPen pen = marks_.is_selected ? QPen(theme().accent, 2) : QPen(faded(tint, 0.5), 1);
    rounded(box_, radius, pen, faded(tint, 0.09));
    painter_.fillRect(QRectF(1, 1, box_.width() - 2, shape_.title_height), faded(tint, 0.22));
    painter_.setPen(QPen(tint, 1));
    for (const double side : {8.0, 13.0})
      painter_.drawLine(box_.bottomRight() - QPointF(side, 3),
                        box_.bottomRight() - QPointF(3, side));
    if (zoom_ < recognisable / 2) return;
    painter_.setFont(canvas_fonts().comment);
    painter_.setPen(theme().text);
    painter_.drawText(box_.adjusted(10, 7, -10, -6), Qt::TextWordWrap, shape_.title);
  }

  void knot() {
    if (marks_.is_current) frame(theme().warning, 2);
    if (const auto color = edge()) rounded(box_, radius, QPen(*color, 2), Qt::NoBrush);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(shape_.outputs[0].color);
    painter_.drawEllipse(box_.center(), 5.5, 5.5);
  }

  void body() {
    const std::optional<QColor> marked = edge();
    frame(marked.value_or(theme().node_line), marked ? 2 : 1);
    const QColor fill = shape_.style == Style::pill
                            ? mixed(theme().node, shape_.outputs[0].color, 0.17)
                        : shape_.style == Style::sign ? mixed(theme().node, shape_.color, 0.35)
                                                      : theme().node;
    // A wire that only passes behind it shows through, and so is not taken for one of its own.
    rounded(box_, corner(), Qt::NoPen, faded(fill, 0.88));
    if (shape_.style != Style::card && shape_.style != Style::formula) return;
    const QColor bar =
        shape_.style == Style::formula ? mixed(theme().node, shape_.color, 0.55) : shape_.color;
    rounded(shape_.header(), radius, Qt::NoPen, bar);
    if (box_.height() > shape_.title_height + 2 * radius)
      painter_.fillRect(shape_.header().adjusted(0, radius, 0, 0), bar);
  }

  void paint_pin(const DrawnPin& pin, const PinShape& shape) {
    const QPointF at = shape.centre;
    const auto is_blamed = [&](const Diagnostic& found) {
      return found.location.pin == pin.name && !pin.name.empty();
    };
    if (const auto found = std::ranges::find_if(marks_.diagnostics, is_blamed);
        found != marks_.diagnostics.end())
      rounded({at - QPointF(10, 10), QSizeF(20, 20)}, 10, Qt::NoPen,
              faded(theme().color_of(found->severity), 0.45));
    const QColor color = pin.is_spare ? faded(shape.color, 0.4) : shape.color;
    painter_.setPen(pin.is_wired ? QPen(Qt::NoPen) : QPen(color, 1.4));
    painter_.setBrush(pin.is_wired ? QBrush(color) : QBrush());
    const double size = pin.is_wired ? 5 : 4.2;
    if (pin.is_execution) {
      const double tall = size + 1.2;
      painter_.drawPolygon(
          QPolygonF{{-size, -tall}, {0, -tall}, {tall, 0}, {0, tall}, {-size, tall}}.translated(
              at));
    } else if (pin.entry != nullptr && pin.entry->is_place) {
      const double far = size + 1.3;
      painter_.drawPolygon(QPolygonF{{-far, 0}, {0, -far}, {far, 0}, {0, far}}.translated(at));
    } else if (pin.type.is_container()) {
      painter_.drawRect(QRectF(at - QPointF(size, size), QSizeF(2 * size, 2 * size)));
    } else {
      painter_.drawEllipse(at, size, size);
    }
    if (zoom_ < readable) return;
    write(shape.label, canvas_fonts().pin,
          pin.is_orphan && node_.entry ? theme().error : theme().text, shape.label_box.left(),
          at.y());
    for (const Field& field : shape.fields) paint_field(field);
  }

  void paint_field(const Field& field) {
    using Kind = Field::Kind;
    const QRectF& box = field.box;
    if (field.kind == Kind::check) return draw_check_box(painter_, box, !field.text.isEmpty());
    if (field.kind == Kind::color)
      return rounded(box.adjusted(1, 2, -1, -2), 7, QPen(theme().faint, 1),
                     QColor(field.color.rgb()));
    rounded(box, 3, Qt::NoPen, theme().line);
    rounded(box.adjusted(1, 1, -1, -1), 2, Qt::NoPen, theme().field);
    const double middle = box.center().y();
    if (field.kind == Kind::lane)
      write(field.letter, canvas_fonts().small, mixed(theme().faint, theme().field, 0.3),
            box.left() + 4, middle);
    write(field.text, canvas_fonts().pin, field.is_default ? theme().faint : theme().text,
          box.left() + (field.kind == Kind::lane ? 14 : 5), middle);
    if (field.kind == Kind::choice)
      draw_icon(painter_, Icon::down, {box.right() - 15, middle - 6, 12, 12}, theme().faint);
  }

  void texts() {
    const CanvasFonts& fonts = canvas_fonts();
    const double middle = header_height / 2;
    if (shape_.style == Style::pill) {
      write(shape_.title, fonts.pin, theme().text, 13, box_.center().y());
    } else if (shape_.style == Style::sign) {
      write(shape_.title, fonts.sign, theme().text, shape_.sign_box.left() + 4, box_.center().y());
    } else if (shape_.style == Style::formula) {
      for (double y = middle; const QString& line : shape_.title.split('\n'))
        write(line, fonts.code, theme().text, 10, std::exchange(y, y + code_line_height));
    } else {
      write(shape_.title, fonts.title, theme().text, 10, middle);
    }
    const bool has_clock = node_.may_wait && shape_.style == Style::card;
    if (has_clock)
      draw_icon(painter_, Icon::clock, {box_.right() - 23, middle - 8, 16, 16}, theme().text);
    if (!shape_.owner.isEmpty()) {
      const double width = QFontMetricsF(fonts.small).horizontalAdvance(shape_.owner);
      write(shape_.owner, fonts.small, faded(theme().text, 0.72),
            box_.right() - width - (has_clock ? 29 : 9), middle);
    }
    if (!shape_.add_box.isNull())
      write("Add pin  +", fonts.small, theme().faint, shape_.add_box.left() + 8,
            shape_.add_box.center().y());
    write(shape_.note, fonts.small, node_.entry == nullptr ? theme().error : theme().faint, 10,
          shape_.note_box.center().y());
    if (marks_.seconds > 0) return;
    write(shape_.caption, fonts.small, shape_.has_comment ? theme().text : theme().faint,
          marks_.breakpoint != NodeMarks::Breakpoint::none ? 12 : 4, marks_.is_current ? -13 : -8);
  }

  void breakpoint() {
    using Breakpoint = NodeMarks::Breakpoint;
    if (marks_.breakpoint != Breakpoint::none) {
      const QColor color =
          marks_.breakpoint == Breakpoint::conditional ? theme().warning : theme().error;
      painter_.setPen(
          QPen(marks_.breakpoint == Breakpoint::unreachable ? color : theme().canvas, 2));
      painter_.setBrush(marks_.breakpoint == Breakpoint::unreachable ? theme().canvas : color);
      painter_.drawEllipse(QPointF(0, 0), 8, 8);
    }
  }

  void tag(const QString& whole, QPointF corner, const QColor& color) {
    const QFontMetricsF metrics(canvas_fonts().small);
    const QString text =
        metrics.elidedText(whole, Qt::ElideRight, std::max(box_.width(), least_error_width) - 14);
    const QRectF strip(corner, QSizeF(metrics.horizontalAdvance(text) + 14, 18));
    rounded(strip, 4, Qt::NoPen, color);
    write(text, canvas_fonts().small, theme().field, strip.left() + 7, strip.center().y());
  }

  QPainter& painter_;
  const DrawnNode& node_;
  const NodeShape& shape_;
  const NodeMarks& marks_;
  double zoom_;
  QRectF box_;
};

}  // namespace

QRectF reach_of(const NodeShape& shape) {
  return shape.box.adjusted(-12, -28, std::max(least_error_width - shape.box.width(), 56.0), 24);
}

void paint_node(QPainter& painter, const DrawnNode& node, const NodeShape& shape,
                const NodeMarks& marks, double zoom) {
  const QTransform outer = painter.transform();
  painter.translate(shape.box.topLeft());
  NodePainter(painter, node, shape, marks, zoom).paint();
  painter.setTransform(outer);
}

void paint_labels(QPainter& painter, const DrawnNode& node, const NodeShape& shape,
                  const NodeMarks& marks, double zoom) {
  painter.save();
  painter.translate(shape.box.topLeft());
  NodePainter(painter, node, shape, marks, zoom).labels();
  painter.restore();
}

}  // namespace magnetar::editor
