#include "editor/profiler/profiler.hpp"

#include <QDockWidget>
#include <QMainWindow>

#include "editor/profiler/profiler_panel.hpp"
#include "editor/shell.hpp"

namespace magnetar::editor {
namespace {

// The panels among which it starts are too low for two tracks. After that, its size is the user's.
void make_room(Shell& shell) {
  constexpr const char* key = "profiler/has_been_seen";
  Preferences& preferences = shell.desk().preferences;
  if (preferences.get(key).toBool()) return;
  preferences.set(key, true);
  QMainWindow& window = shell.window();
  auto* dock = window.findChild<QDockWidget*>("Profiler");
  window.resizeDocks({dock}, {std::max(dock->height(), window.height() * 3 / 8)}, Qt::Vertical);
}

}  // namespace

void add_profiler(Shell& shell) {
  auto* recorder = new Recorder(shell.desk(), &shell.window());
  shell.add_panel({"Profiler", [&shell, recorder] {
                     make_room(shell);
                     return new ProfilerPanel(shell.desk(), *recorder);
                   }});
  const auto add = [&shell](Command command) {
    command.menu = "Debug";
    command.act = [&shell, act = command.act] {
      shell.raise_panel("Profiler");
      act();
    };
    shell.add_command(std::move(command));
  };
  add({.caption = "Record a Profile",
       .keys = "Ctrl+F7",
       .act = [recorder] { recorder->toggle(); },
       .is_on = [recorder] { return recorder->state() != Recorder::State::idle; },
       .starts_group = true});
  add({.caption = "Open a Trace…",
       .act = [&shell, recorder] { open_trace(&shell.window(), *recorder); }});
  add({.caption = "Export the Profile…",
       .act = [&shell, recorder] { export_trace(&shell.window(), *recorder); },
       .is_possible = [recorder] { return recorder->capture() != nullptr; }});
  recorder->changed.listen(recorder, [&shell] { shell.update_commands(); });
}

}  // namespace magnetar::editor
