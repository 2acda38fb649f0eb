#pragma once

#include <QIcon>
#include <QString>
#include <cstdint>
#include <functional>
#include <string>

#include "editor/desk.hpp"

class QAction;
class QMainWindow;

namespace magnetar::editor {

class Banner;
class Page;

// An entry of a menu, and so of the command palette and the key bindings.
struct Command {
  QString menu;     // such as "Project", which is made if it is new
  QString caption;  // less any "…", it is also the command's name
  QString keys;     // such as "Ctrl+B; F12"
  std::function<void()> act;
  std::function<bool()> is_possible;  // always, if empty
  std::function<bool()> is_on;        // makes it a switch
  QIcon tool;                         // gives it a place in the tool bar too
  bool starts_group = false;
};

struct Panel {
  enum class Side : std::uint8_t { left, right, bottom };

  QString name;
  // Called when it first comes into view, so that a panel costs nothing until then.
  std::function<QWidget*()> make;
  Side side = Side::bottom;
  QString keys;  // that show it
};

// The window as a feature sees it. A feature is a function that adds its parts with this, and is
// listed in shell/features.cpp. What it parents to `window()` lives as long as that.
class Shell {
 public:
  // Gives null for a file that is not its kind. A file outside the project has its full path.
  using PageMaker = std::function<Page*(const std::string& file)>;

  virtual ~Shell() = default;

  [[nodiscard]] virtual Desk& desk() const = 0;
  [[nodiscard]] virtual QMainWindow& window() = 0;

  virtual QAction* add_command(Command command) = 0;
  // They are also asked after each change of page, subject, trust or the game's phase.
  virtual void update_commands() = 0;

  virtual void add_panel(Panel panel) = 0;
  virtual void raise_panel(const QString& name) = 0;
  // A strip above the pages, hidden until it is told something.
  virtual Banner* add_banner() = 0;

  // `desk().show` asks the newest first.
  virtual void add_page_kind(PageMaker make) = 0;
  // For a page that is no file's, whose key starts with a colon.
  virtual Page* show_page(const std::string& key, const std::function<Page*()>& make) = 0;
  // Null if there is none.
  [[nodiscard]] virtual Page* current_page() const = 0;
  [[nodiscard]] virtual Page* find_page(const std::string& key) const = 0;
  // It does not ask, and gives up the document's unsaved edits.
  virtual void close_page(const std::string& key) = 0;

  Signal<> page_changed;  // which one is current, or how it stands
};

}  // namespace magnetar::editor
