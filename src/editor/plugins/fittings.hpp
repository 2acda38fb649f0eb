#pragma once

#include <set>

#include "editor/plugins/additions.hpp"
#include "editor/shell.hpp"

namespace magnetar::editor {

inline constexpr const char* plugins_menu = "Plugins";

// Keeps the window's panels, commands, tabs and property editors in step with what plugins add.
class Fittings : public QObject {
 public:
  explicit Fittings(Shell& shell);

  void take(Additions additions);

 private:
  void fit_panels();
  void fit_commands();
  void fit_property_editors();
  void reopen_pages();
  void ask_for_new_file(const Additions::FileType& type);
  void offer(const QString& menu, const QString& name, std::function<void()> act);

  Shell& shell_;
  Additions additions_;
  Signal<> changed_;
  // The window has no way to take these out again, so they are emptied or hidden.
  std::set<QString> panels_;
  struct Entry {
    QAction* action = nullptr;
    std::function<void()> act;
  };
  std::map<QString, Entry> entries_;
  std::map<std::string, PropertyEditor> displaced_;  // empty where there was none
};

}  // namespace magnetar::editor
