#pragma once

#include <functional>
#include <string>

namespace magnetar::editor {

class MainWindow;

// What must be set before there is an application, or any other thread.
void prepare_process();

// All of the editor's program: it gives the exit status once the window has closed. `engine` is the
// `magnetar` command. `path` may be a link. If it is empty, it means this folder's project, or else
// the launcher.
int run(const std::string& engine, const std::string& path,
        const std::function<void(MainWindow&)>& opened = {});

}  // namespace magnetar::editor
