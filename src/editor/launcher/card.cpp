#include "editor/launcher/card.hpp"

#include <QKeyEvent>
#include <QPainter>

namespace magnetar::editor {

Card::Card(Icon picture, QColor Theme::* color, const QString& name, QString detail)
    : picture_(picture), color_(color), detail_(std::move(detail)) {
  setAccessibleName(name);
  setAccessibleDescription(detail_);
  setAttribute(Qt::WA_Hover);
  setFixedHeight(52);
  setMinimumWidth(120);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void Card::keyPressEvent(QKeyEvent* event) {
  const bool is_enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  is_enter ? click() : QAbstractButton::keyPressEvent(event);
}

void Card::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QColor none = Qt::transparent;
  painter.setPen(isChecked() || hasFocus() ? theme().accent : isCheckable() ? theme().line : none);
  painter.setBrush(isChecked()    ? faded(theme().accent, 0.13)
                   : underMouse() ? faded(theme().text, 0.06)
                                  : none);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
  draw_icon(painter, picture_, {13, 14, 24, 24}, theme().*color_);
  const auto write = [&](int top, const QFont& font, const QColor& color, const QString& text) {
    const QRect box(50, top, width() - 60, 19);
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, box.width()));
  };
  write(7, text_font(14, true), theme().text, accessibleName());
  write(26, text_font(12), theme().faint, detail_);
}

}  // namespace magnetar::editor
