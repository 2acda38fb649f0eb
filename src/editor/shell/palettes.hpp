#pragma once

// Lists to search, at the top of the window.

namespace magnetar::editor {

class MainWindow;

// All that the menus can do just now.
void open_command_palette(MainWindow& window);
// The project's files, the recent ones first.
void open_asset_palette(MainWindow& window);
// The nodes of all the current document's graphs.
void open_node_finder(MainWindow& window);

}  // namespace magnetar::editor
