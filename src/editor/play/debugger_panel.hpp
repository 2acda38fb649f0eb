#pragma once

#include <QSplitter>
#include <QTimer>
#include <QTreeWidget>
#include <vector>

#include "editor/desk.hpp"

namespace magnetar::editor {

// The call stack and breakpoints, beside the watches, locals and variables. Double-clicking a local
// or variable changes it in the game.
class DebuggerPanel : public QSplitter {
 public:
  explicit DebuggerPanel(Desk& desk);

 private:
  struct Row {
    QStringList texts;
    bool is_heading = false;
    bool is_current = false;
    std::function<void()> chosen;  // by a click
    std::function<void(const std::string&)> set;
    std::function<void()> remove;
  };
  struct List {
    QTreeWidget* tree;
    std::vector<Row> rows;
  };

  void set_up(List& list);
  void ask_for_value(const List& list, const QTreeWidgetItem* item);
  void refresh();
  [[nodiscard]] std::vector<Row> place_rows() const;
  [[nodiscard]] std::vector<Row> value_rows() const;
  static void show_rows(List& list, std::vector<Row> rows);

  Desk& desk_;
  List places_;
  List values_;
  QTimer timer_;
};

}  // namespace magnetar::editor
