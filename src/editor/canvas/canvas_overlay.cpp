// What the canvas paints over its sheet: the gesture in hand, and what is under the pointer.

#include <QPainter>

#include "editor/canvas/canvas.hpp"
#include "editor/canvas/sheet_painter.hpp"
#include "editor/look/theme.hpp"

namespace magnetar::editor {

using Part = Hit::Part;

void Canvas::paint_advice(QPainter& painter) const {
  painter.setFont(text_font());
  QRectF box = painter.boundingRect(QRectF(0, 0, 300, 200), Qt::TextWordWrap, advice_)
                   .adjusted(-8, -5, 8, 5);
  box.moveTopLeft(
      {std::min(mouse_->x() + 14, width() - box.width() - 4),
       mouse_->y() + (mouse_->y() + box.height() + 24 < height() ? 20 : -box.height() - 12)});
  painter.setPen(is_refused_ ? theme().error : theme().line);
  painter.setBrush(theme().panel);
  painter.drawRoundedRect(box, 5, 5);
  painter.setPen(is_refused_ ? theme().error : theme().text);
  painter.drawText(box.adjusted(8, 5, 0, 0), Qt::TextWordWrap, advice_);
}

void Canvas::paint_overlay(QPainter& painter) {
  const Sheet& sheet = graph.sheet();
  const auto ring = [&](const PinName& pin, const QColor& color, double radius) {
    if (sheet.diagram().pin(pin) == nullptr) return;
    painter.setPen(QPen(color, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(sheet.centre_of(pin), radius, radius);
  };
  const auto loose_wire = [&](const PinName& from, QPointF to) {
    const DrawnPin* pin = sheet.diagram().pin(from);
    if (pin == nullptr) return;
    const QPointF at = sheet.centre_of(from);
    paint_wire(
        painter, from.is_output ? WireCurve(at, to) : WireCurve(to, at),
        from.is_execution ? theme().execution : theme().color_of(pin->type, graph.vocabulary()),
        2.4, zoom());
  };
  painter.save();
  painter.translate(to_view(QPointF()));
  painter.scale(zoom(), zoom());
  if (gesture_ == Gesture::box && has_moved_) {
    painter.setPen(QPen(theme().accent, 0));
    painter.setBrush(faded(theme().accent, 0.1));
    painter.drawRect(QRectF(origin_, to_sheet(*mouse_)).normalized());
  } else if (gesture_ == Gesture::wire && has_moved_) {
    const std::optional<PinName> target = wire_target();
    const bool snaps = target && target != wire_from_ && !is_refused_;
    loose_wire(wire_from_, snaps ? sheet.centre_of(*target) : to_sheet(*mouse_));
    if (target && target != wire_from_)
      ring(*target, is_refused_ ? theme().error : theme().good, 10);
  } else if (hovered_.part == Part::pin) {
    ring(sheet.pin_at(hovered_), faded(theme().text, 0.35), 9);
  } else if (hovered_.part == Part::wire) {
    paint_wire(painter, sheet.curve_of(hovered_.index), faded(theme().text, 0.22), 7, zoom());
  }
  if (dangling_) loose_wire(dangling_->first, dangling_->second);
  if (pointed_) {
    const bool is_input = sheet.diagram().pin(*pointed_) != nullptr;
    ring(is_input ? *pointed_ : PinName{pointed_->node, pointed_->pin, true, true}, theme().warning,
         14);
  }
  painter.restore();
  if (!advice_.isEmpty() && mouse_) paint_advice(painter);
}

}  // namespace magnetar::editor
