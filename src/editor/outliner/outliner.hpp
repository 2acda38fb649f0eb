#pragma once

#include <QTimer>
#include <QWidget>
#include <set>

#include "editor/desk.hpp"

class QLabel;
class QLineEdit;
class QTreeView;

namespace magnetar::editor {

class EntityTree;

// The current level's entities as a tree, in which they are found, selected and given other
// parents.
class Outliner final : public QWidget {
 public:
  explicit Outliner(Desk& desk);

  // Whether it shows things as they are.
  [[nodiscard]] bool is_current() const { return !timer_.isActive(); }

 protected:
  void showEvent(QShowEvent* /*event*/) override { timer_.start(0); }

 private:
  void refresh();
  void show_selection(bool reveals);
  void take_selection();
  void open_menu(QPoint point);

  Desk& desk_;
  QLineEdit* search_;
  QTreeView* tree_;
  QLabel* note_;
  EntityTree* model_;
  QTimer timer_;
  std::map<std::string, std::set<std::string>> expanded_;  // by file
  std::uint64_t selection_revision_ = 0;
  bool is_refreshing_ = false;
};

}  // namespace magnetar::editor
