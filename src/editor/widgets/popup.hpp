#pragma once

#include <QFrame>
#include <functional>
#include <string>

#include "reflect/problem.hpp"

class QMenu;

namespace magnetar::editor {

// A small window that goes, and deletes itself, at Escape or a click elsewhere.
class Popup : public QFrame {
 public:
  explicit Popup(QWidget* parent);
  // With its upper left there, as far as the screen has room.
  void open_at(QPoint global);
};

// Moves a window there, as far as the screen has room.
void move_onto_screen(QWidget& window, QPoint global);

// Asks for a line of text. After a problem it says so, and goes on asking.
void ask_for_text(QWidget* parent, QPoint global, const QString& question,
                  const std::string& initial,
                  std::function<Outcome<void>(const std::string&)> take);

// One that deletes itself once it has been shown with `popup`.
QMenu* passing_menu(QWidget* parent);

}  // namespace magnetar::editor
