#pragma once

#include <QKeySequence>
#include <QObject>
#include <QTimer>
#include <vector>

#include "editor/basics/signal.hpp"

class QAction;
class QMenuBar;

namespace magnetar::editor {

class Preferences;

struct MenuCommand {
  QString menu;
  QAction* action;
};

// Those that have a name, in the menus' order.
std::vector<MenuCommand> commands_in(const QMenuBar& bar);

// Gives each command the keys that the user has chosen, whenever it comes into a menu.
class KeyBindings : public QObject {
 public:
  using Keys = QList<QKeySequence>;

  KeyBindings(QMenuBar& bar, Preferences& preferences);

  [[nodiscard]] std::vector<MenuCommand> commands() const { return commands_in(bar_); }
  [[nodiscard]] static Keys defaults_of(const QAction& action);
  // Those that have one of its keys, so that neither may get it.
  [[nodiscard]] static std::vector<MenuCommand> rivals_of(const QAction& action,
                                                          const std::vector<MenuCommand>& all);
  void bind(const MenuCommand& command, const Keys& keys);

  Signal<> changed;  // in the keys, or in which commands there are

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void apply();

  QMenuBar& bar_;
  Preferences& preferences_;
  QTimer timer_;
};

}  // namespace magnetar::editor
