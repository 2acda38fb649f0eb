#pragma once

class QAction;
class QDockWidget;
class QString;

namespace magnetar::editor {

class MainWindow;
class Menus;
struct Command;

// Every command, in the menu bar, the tool bar and the command palette.
Menus* make_menus(MainWindow& window);
QAction* add_command(Menus& menus, const Command& command);
void add_panel_command(Menus& menus, QDockWidget& dock, const QString& keys);
void update_commands(Menus& menus);

}  // namespace magnetar::editor
