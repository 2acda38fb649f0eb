#pragma once

#include <QLabel>
#include <QTimer>
#include <functional>

namespace magnetar::editor {

// A tooltip that the mouse can move onto, so that its links can be clicked.
class HoverCard : public QLabel {
 public:
  HoverCard(QWidget* parent, std::function<void(const QString& link)> follow);

  // Whoever wrote the HTML has escaped users' text in it.
  void show_at(QPoint global, const QString& html);
  // Unless the mouse comes onto it meanwhile.
  void hide_soon();

 protected:
  void enterEvent(QEnterEvent* /*event*/) override { timer_.stop(); }
  void leaveEvent(QEvent* /*event*/) override { hide_soon(); }

 private:
  QTimer timer_;
};

}  // namespace magnetar::editor
