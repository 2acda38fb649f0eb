#pragma once

#include <QStackedWidget>
#include <QTabWidget>
#include <functional>

#include "editor/desk.hpp"
#include "editor/pages/page.hpp"

namespace magnetar::editor {

// The middle of the window: a tab for each file that is open. It shows whatever the desk asks for.
class PageTabs : public QStackedWidget {
 public:
  // `welcome` is shown while there are none.
  PageTabs(Desk& desk, QWidget* welcome);

  void set_canvas_actions(QList<QAction*> actions) { actions_ = std::move(actions); }
  // Null if there is none.
  [[nodiscard]] Page* current() const;
  [[nodiscard]] Canvas* canvas() const {
    return current() != nullptr ? current()->canvas() : nullptr;
  }
  // The file of the current page, if that is a document.
  [[nodiscard]] const Document* document() const;

  void add_kind(std::function<Page*(const std::string& file)> make) {
    kinds_.push_back(std::move(make));
  }
  [[nodiscard]] Page* find_page(const std::string& key) const;
  Page* bring_up(const std::string& key, const std::function<Page*()>& make);
  void close_page(Page* page);
  void show_cpp_of(const std::string& file);
  // With unsaved edits, it asks first.
  void close_current() { ask_to_close(tabs_->currentIndex()); }
  void turn(int by);

  // The project's files that are open, the current one last.
  [[nodiscard]] QStringList open_files() const;

  Signal<> changed;  // which page is current, or how it stands

 private:
  [[nodiscard]] Page* page_at(int index) const { return static_cast<Page*>(tabs_->widget(index)); }
  Page* make_page(const std::string& file, bool is_in_project);
  void focus_current() const;
  void show_place(const Location& place, bool takes_keys);
  void ask_to_close(int index);
  void follow_current();
  void label_tabs();

  Desk& desk_;
  QTabWidget* tabs_;
  QList<QAction*> actions_;
  std::vector<std::function<Page*(const std::string&)>> kinds_;
};

// Asks whether to save the files, and goes on unless the user cancels or a save fails.
void ask_to_save(QWidget* parent, Workspace& workspace, const std::vector<std::string>& files,
                 std::function<void()> go_on);

}  // namespace magnetar::editor
