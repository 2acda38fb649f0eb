#pragma once

#include <QElapsedTimer>

#include "editor/desk.hpp"
#include "editor/pages/page.hpp"

class QStackedWidget;

namespace magnetar::editor {

class Banner;
class CodeView;
class GraphsView;
class LevelEditor;
class RunningLevel;

// An authored file, in the editor for its kind or as text. A damaged one is shown as text, where
// it can be repaired.
class DocumentPage : public Page {
 public:
  DocumentPage(Desk& desk, std::string file, QList<QAction*> canvas_actions);

  [[nodiscard]] std::string key() const override { return file_; }
  [[nodiscard]] QString title() const override;
  [[nodiscard]] QIcon picture() const override;
  void come_forward() override;
  void show_place(const Location& place) override;
  [[nodiscard]] Canvas* canvas() const override;
  [[nodiscard]] std::optional<std::string> history_label(bool is_redo) const override;
  void travel(bool is_redo) override;
  bool begin_finding() override;

  // Between its own editor and its text.
  void switch_view();

 private:
  [[nodiscard]] const Document& document() const { return *desk_.workspace.find(file_); }
  [[nodiscard]] bool has_own_editor() const;
  // Null unless the running game is in view in the file's place.
  [[nodiscard]] RunningLevel* shown_game() const;
  void follow_document();
  void show_text();
  void show_own_editor();
  void show_standing();

  Desk& desk_;
  std::string file_;
  QList<QAction*> actions_;
  Banner* banner_;
  QStackedWidget* stack_;
  QWidget* own_editor_ = nullptr;
  GraphsView* graphs_ = nullptr;
  LevelEditor* level_ = nullptr;
  CodeView* text_ = nullptr;
  bool wants_text_ = false;
  bool is_following_ = false;
  QElapsedTimer since_typing_;
};

}  // namespace magnetar::editor
