#pragma once

#include <QWidget>
#include <map>
#include <vector>

#include "editor/canvas/canvas.hpp"

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace magnetar::editor {

// A blueprint's or library's graphs, a tab each, and how the class runs in the game.
class GraphsView : public QWidget {
 public:
  // Each canvas gets the actions, so that their keys work there alone.
  GraphsView(Desk& desk, std::string file, QList<QAction*> canvas_actions);

  // Null if it has no graph.
  [[nodiscard]] Canvas* canvas() const;
  void come_forward();
  void show_place(const Location& place);

 private:
  void list_graphs();
  void show_current();
  void show_running();
  void pick_instance();

  Desk& desk_;
  std::string file_;
  QList<QAction*> actions_;
  std::vector<GraphName> graphs_;
  std::map<GraphName, Canvas*> canvases_;  // of those that have been looked at
  QTabBar* tabs_;
  QStackedWidget* stack_;
  QLabel* tier_;
  QPushButton* instance_;
};

}  // namespace magnetar::editor
