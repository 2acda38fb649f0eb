#pragma once

#include <QTreeWidget>
#include <vector>

#include "editor/desk.hpp"

namespace magnetar::editor {

// The errors and warnings of the project, and of the game's last run. A click goes to one.
class Problems : public QWidget {
 public:
  explicit Problems(Desk& desk);

  [[nodiscard]] int count(Severity severity) const;
  void go_to_next();

  Signal<> changed;

 private:
  void refresh();

  Desk& desk_;
  QTreeWidget* list_;
  std::vector<Diagnostic> shown_;
};

}  // namespace magnetar::editor
