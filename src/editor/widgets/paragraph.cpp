#include "editor/widgets/paragraph.hpp"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QKeyEvent>
#include <QPointer>

#include "editor/basics/text.hpp"

namespace magnetar::editor {

Paragraph::Paragraph(const std::string& text, std::function<void(const std::string&)> take)
    : take_(std::move(take)) {
  constexpr int margins = 8;
  static constexpr int tallest = 160;
  setAcceptRichText(false);
  setTabChangesFocus(true);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setFixedHeight(24);
  document()->setDocumentMargin(1);
  connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
          [this](QSizeF size) {
            const int wanted = static_cast<int>(std::ceil(size.height())) + margins;
            setVerticalScrollBarPolicy(wanted > tallest ? Qt::ScrollBarAlwaysOn
                                                        : Qt::ScrollBarAlwaysOff);
            setFixedHeight(std::clamp(wanted, 24, tallest));
          });
  setPlainText(qt(text));
  document()->setModified(false);
}

void Paragraph::hand_over() {
  if (!document()->isModified()) return;
  document()->setModified(false);
  take_(toPlainText().toStdString());
}

void Paragraph::keyPressEvent(QKeyEvent* event) {
  const bool is_enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (is_enter && !event->modifiers().testFlag(Qt::ShiftModifier)) return hand_over();
  QTextEdit::keyPressEvent(event);
}

void Paragraph::focusOutEvent(QFocusEvent* event) {
  QTextEdit::focusOutEvent(event);
  hand_over();
}

void finish_typing() {
  const QPointer field = QApplication::focusWidget();
  if (field.isNull() || (!field->inherits("QLineEdit") && !field->inherits("QTextEdit"))) return;
  field->clearFocus();
  if (!field.isNull() && field->isVisible()) field->setFocus();
}

}  // namespace magnetar::editor
