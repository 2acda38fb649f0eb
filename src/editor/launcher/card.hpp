#pragma once

#include <QAbstractButton>

#include "editor/look/icons.hpp"

namespace magnetar::editor {

// A wide button with a picture, a name and a line of detail, all plain text. If it is checkable,
// it has a frame.
class Card : public QAbstractButton {
 public:
  Card(Icon picture, QColor Theme::* color, const QString& name, QString detail);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  Icon picture_;
  QColor Theme::* color_;
  QString detail_;
};

}  // namespace magnetar::editor
