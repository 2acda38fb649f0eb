#include "editor/level/level.hpp"

#include <QDockWidget>
#include <QMainWindow>
#include <numbers>

#include "editor/level/entity_commands.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/level_view.hpp"
#include "editor/level/levels.hpp"
#include "editor/level/placing.hpp"
#include "editor/look/icons.hpp"
#include "editor/outliner/outliner.hpp"
#include "editor/shell.hpp"

namespace magnetar::editor {
namespace {

using authoring::Rover;
using authoring::Tool;

constexpr double quarter_turn = std::numbers::pi / 2;

class LevelMenu {
 public:
  explicit LevelMenu(Shell& shell) : shell_(shell), desk_(shell.desk()), levels_(*desk_.levels) {}

  void add_tools() {
    add({.caption = "Add Entity…", .keys = "Shift+A"}, Icon::plus, [](LevelView& view) {
      const QPoint middle = view.rect().center();
      ask_to_place(&view, view.mapToGlobal(QPoint(8, 4)), view.level(), "", view.spot_at(middle));
    })->setIconText("Add");
    add_tool("Move Tool", "W", Icon::move, Tool::move);
    add_tool("Rotate Tool", "E", Icon::rotate, Tool::rotate);
    add_tool("Scale Tool", "R", Icon::scale, Tool::scale);
    add_switch("Use Own Axes", "X", Icon::cube, "level/own_axes", false);
    add_switch("Snap Entities", "S", Icon::magnet, "level/snaps", false);
  }

  void add_entity_commands() {
    for (const EntityCommand& command : entity_commands()) {
      add({.caption = command.caption, .keys = command.keys, .starts_group = command.starts_group},
          {}, [&command](LevelView& view) {
            OpenLevel& level = view.level();
            if (command.needs_selection && level.selected().empty())
              return level.desk.say("Select an entity first.");
            command.run(level, &view,
                        view.mapToGlobal(QPoint(view.width() / 3, view.height() / 3)));
          });
    }
  }

  void add_views() {
    add({.caption = "Frame Selection", .keys = "F; Home", .starts_group = true}, {},
        &LevelView::show_selection);
    add_side("View from Above", "7", -quarter_turn, 0);
    add_side("View from the Front", "1", 0, 0);
    add_side("View from the Right", "3", 0, quarter_turn);
    add({.caption = "Switch Perspective", .keys = "5"}, {},
        [](LevelView& view) { view.steer([](Rover& rover) { rover.is_flat = !rover.is_flat; }); });
    add_switch("Show Grid", "G", Icon::table, "level/grid", true);
    add_switch("Show Outlines", "O", Icon::eye, "level/outlines", true);
    add({.caption = "Split Viewport"}, Icon::split,
        [](LevelView& view) { editor_of(view).split(); });
    add({.caption = "New Viewport Window"}, Icon::window,
        [](LevelView& view) { editor_of(view).open_window(); });
  }

 private:
  static LevelEditor& editor_of(const LevelView& view) {
    QWidget* above = view.parentWidget();
    while (dynamic_cast<LevelEditor*>(above) == nullptr) above = above->parentWidget();
    return *static_cast<LevelEditor*>(above);
  }

  // The one that was last used, if that is of the file in front.
  static LevelView* view_of(Shell& shell) {
    LevelView* last = shell.desk().levels->view;
    return last != nullptr && last->file() == shell.desk().subject().file ? last : nullptr;
  }

  QAction* add(Command command, std::optional<Icon> picture, std::function<void(LevelView&)> act) {
    command.menu = "Level";
    command.is_possible = [&desk = desk_] { return is_level(desk.subject().file); };
    command.act = [&shell = shell_, act = std::move(act)] {
      if (LevelView* view = view_of(shell)) act(*view);
    };
    QAction* action = shell_.add_command(std::move(command));
    action->setShortcutContext(Qt::WidgetShortcut);
    if (picture) action->setIcon(icon(*picture, &Theme::text));
    levels_.actions << action;
    return action;
  }

  void add_tool(const char* caption, const char* keys, Icon picture, Tool tool) {
    add({.caption = caption,
         .keys = keys,
         .is_on = [&levels = levels_, tool] { return levels.tool() == tool; },
         .starts_group = tool == Tool::move},
        picture, [&levels = levels_, tool](LevelView&) { levels.set_tool(tool); });
  }

  void add_switch(const char* caption, const char* keys, Icon picture, const char* key,
                  bool usual) {
    const auto is_on = [&desk = desk_, key, usual] {
      return desk.preferences.get(key, usual).toBool();
    };
    add({.caption = caption, .keys = keys, .is_on = is_on}, picture,
        [&desk = desk_, key, is_on](LevelView&) { desk.preferences.set(key, !is_on()); });
  }

  void add_side(const char* caption, const char* keys, double pitch, double yaw) {
    add({.caption = caption, .keys = keys}, {}, [pitch, yaw](LevelView& view) {
      view.steer([&](Rover& rover) { rover = {rover.focus, rover.distance, pitch, yaw, true}; });
    });
  }

  Shell& shell_;
  Desk& desk_;
  Levels& levels_;
};

// Of the two panels, the one that is of use comes to the front, if they share their place.
void follow_page(Shell& shell, std::string& last_file) {
  const std::string& file = shell.desk().subject().file;
  if (std::exchange(last_file, file) == file || !asset_kind_of(file)) return;
  QMainWindow& window = shell.window();
  auto* wanted = window.findChild<QDockWidget*>(is_level(file) ? "Outliner" : "Class");
  auto* other = window.findChild<QDockWidget*>(is_level(file) ? "Class" : "Outliner");
  if (window.tabifiedDockWidgets(wanted).contains(other)) wanted->raise();
}

}  // namespace

void add_level(Shell& shell) {
  LevelMenu menu(shell);
  menu.add_tools();
  menu.add_entity_commands();
  menu.add_views();
  shell.add_panel({"Outliner", [&desk = shell.desk()] { return new Outliner(desk); },
                   Panel::Side::left, "Ctrl+9"});
  shell.page_changed.listen(&shell.window(), [&shell, last = std::make_shared<std::string>()] {
    follow_page(shell, *last);
  });
}

}  // namespace magnetar::editor
