#include "editor/widgets/popup.hpp"

#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScreen>
#include <QVBoxLayout>

#include "editor/basics/text.hpp"

namespace magnetar::editor {

Popup::Popup(QWidget* parent) : QFrame(parent, Qt::Popup) {
  setObjectName("popup");
  setAttribute(Qt::WA_DeleteOnClose);
}

void move_onto_screen(QWidget& window, QPoint global) {
  const QScreen* under = QGuiApplication::screenAt(global);
  const QRect room = (under != nullptr ? under : window.screen())->availableGeometry();
  window.move(std::max(room.left(), std::min(global.x(), room.right() - window.width())),
              std::max(room.top(), std::min(global.y(), room.bottom() - window.height())));
}

void Popup::open_at(QPoint global) {
  move_onto_screen(*this, global);
  show();
}

void ask_for_text(QWidget* parent, QPoint global, const QString& question,
                  const std::string& initial,
                  std::function<Outcome<void>(const std::string&)> take) {
  auto* popup = new Popup(parent);
  auto* field = new QLineEdit(qt(initial));
  QLabel* heading = plain_label(question);
  QLabel* complaint = plain_label();
  heading->setWordWrap(true);
  complaint->setProperty("role", "error");
  complaint->setWordWrap(true);
  complaint->hide();
  auto* column = new QVBoxLayout(popup);
  for (QWidget* part : std::initializer_list<QWidget*>{heading, field, complaint})
    column->addWidget(part);
  QObject::connect(field, &QLineEdit::returnPressed, popup, [=, take = std::move(take)] {
    const Outcome<void> taken = take(field->text().trimmed().toStdString());
    if (taken) return void(popup->close());
    complaint->setText(as_sentence(taken.error()));
    complaint->show();
    popup->adjustSize();
  });
  popup->setFixedWidth(320);
  popup->adjustSize();
  popup->open_at(global);
  field->selectAll();
  field->setFocus();
}

QMenu* passing_menu(QWidget* parent) {
  auto* menu = new QMenu(parent);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  return menu;
}

}  // namespace magnetar::editor
