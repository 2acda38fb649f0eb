#pragma once

#include <QWidget>

#include "editor/desk.hpp"

class QTableView;

namespace magnetar::editor {

// What the game prints and logs. Clicking a line that is about a node goes there.
class Console : public QWidget {
 public:
  explicit Console(Desk& desk);

  [[nodiscard]] QStringList lines() const;

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  class Model;

  Model* model_;
  QTableView* list_;
};

}  // namespace magnetar::editor
