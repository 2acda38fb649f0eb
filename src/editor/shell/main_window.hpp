#pragma once

#include <QMainWindow>

#include "editor/shell.hpp"

class QBoxLayout;
class QLabel;
class QToolButton;

namespace magnetar::editor {

class AssetBrowser;
class Banner;
class Menus;
class PageTabs;
class Problems;

// The editor's window, for one project. The desk must outlive it.
class MainWindow : public QMainWindow {
 public:
  explicit MainWindow(Desk& owner);
  ~MainWindow() override;

  // Opens what was open last time, what a killed editor has left, and the file that was named.
  void open_first_pages();
  void reset_layout();
  // Gives the game all of the window, or the rest their room back.
  void toggle_large_game();
  void raise_panel(const QString& name);
  void add_panel(Panel added);
  Banner* add_banner();
  [[nodiscard]] const QList<QDockWidget*>& panels() const { return panels_; }

  Desk& desk;
  PageTabs* pages = nullptr;
  AssetBrowser* assets = nullptr;
  Problems* problems = nullptr;
  Menus* menus = nullptr;
  const std::unique_ptr<Shell> shell;

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  QDockWidget* add_dock(const QString& name, QWidget* content, Panel::Side side);
  [[nodiscard]] QDockWidget* panel(const QString& name) const;
  QWidget* make_welcome();
  void make_status_bar();
  void leave_large_game();
  void follow_messages();
  void follow_game();
  void show_status();
  void show_trust();
  void remember();

  QList<QDockWidget*> panels_;
  QBoxLayout* column_;
  Banner* trust_banner_;
  Banner* game_banner_;
  Banner* save_banner_;
  Banner* notice_banner_;
  std::string unsaved_file_;  // which the save banner is about
  QLabel* state_ = nullptr;
  QToolButton* tally_ = nullptr;
  QByteArray layout_before_game_;  // while that is large
  bool is_laid_out_ = false;
  bool is_trust_declined_ = false;
  bool is_closing_ = false;
};

}  // namespace magnetar::editor
