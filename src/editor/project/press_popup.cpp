#include "editor/project/press_popup.hpp"

#include <QEvent>
#include <QLabel>
#include <QVBoxLayout>

namespace magnetar::editor {
namespace {

class Pad final : public QLabel {
 public:
  Pad(const QString& prompt, std::function<bool(const QEvent&)> take) : take_(std::move(take)) {
    setObjectName("pad");
    setTextFormat(Qt::PlainText);
    setText(prompt);
    setWordWrap(true);
    setAlignment(Qt::AlignCenter);
    setFocusPolicy(Qt::StrongFocus);
  }

 protected:
  bool event(QEvent* event) override {
    const bool is_press =
        event->type() == QEvent::KeyPress || event->type() == QEvent::MouseButtonPress;
    if (!is_press && event->type() != QEvent::ShortcutOverride) return QLabel::event(event);
    event->accept();
    if (is_press && take_(*event)) window()->close();
    return true;
  }

 private:
  std::function<bool(const QEvent&)> take_;
};

}  // namespace

Popup* ask_for_press(QWidget* parent, QPoint global, const QString& prompt,
                     std::function<bool(const QEvent& press)> take, QWidget* more) {
  auto* popup = new Popup(parent);
  auto* pad = new Pad(prompt, std::move(take));
  auto* column = new QVBoxLayout(popup);
  column->addWidget(pad);
  if (more != nullptr) column->addWidget(more);
  popup->setFixedWidth(320);
  popup->adjustSize();
  popup->open_at(global);
  pad->setFocus();
  return popup;
}

}  // namespace magnetar::editor
