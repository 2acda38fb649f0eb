#pragma once

class QDockWidget;
class QMainWindow;

namespace magnetar::editor {

class MainWindow;

// Every command, in the menu bar, the tool bar and the command palette.
void make_menus(MainWindow& window);

// A panel among tabs is named by its tab, by which it can also be dragged out.
void hide_title_when_tabbed(QMainWindow& window, QDockWidget& dock);

}  // namespace magnetar::editor
