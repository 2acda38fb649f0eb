#pragma once

#include <QWidget>

#include "editor/desk.hpp"

class QSplitter;
class QToolButton;

namespace magnetar::editor {

class LevelView;

// What a scene's or a prefab's tab holds: its tools, and one or more views.
class LevelEditor final : public QWidget {
 public:
  LevelEditor(Desk& desk, std::string file);
  ~LevelEditor() override;

  // Selects the entity that is written there.
  void show_place(const Location& place);
  // One view becomes two, then four, and then one again.
  void split();
  void open_window();

 private:
  QWidget* make_strip();
  void add_view(QSplitter* row, double pitch, double yaw);
  void follow_game();

  Desk& desk_;
  std::string file_;
  LevelView* first_;
  QSplitter* rows_;
  QToolButton* game_ = nullptr;
};

}  // namespace magnetar::editor
