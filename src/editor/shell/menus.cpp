#include "editor/shell/menus.hpp"

#include <QApplication>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QToolBar>

#include "editor/assets/asset_browser.hpp"
#include "editor/basics/text.hpp"
#include "editor/canvas/graph_commands.hpp"
#include "editor/level/levels.hpp"
#include "editor/look/icons.hpp"
#include "editor/messages/problems.hpp"
#include "editor/pages/document_page.hpp"
#include "editor/pages/page_tabs.hpp"
#include "editor/shell/main_window.hpp"
#include "editor/shell/palettes.hpp"
#include "editor/shell/projects.hpp"
#include "editor/widgets/paragraph.hpp"

namespace magnetar::editor {

using Phase = PlaySession::Phase;
using Test = std::function<bool()>;

// It lives as long as the window, and keeps each command's state up to date.
class Menus final : public QObject {
 public:
  explicit Menus(MainWindow& window)
      : QObject(&window),
        window_(window),
        desk_(window.desk),
        play_(window.desk.play),
        pages_(*window.pages),
        tools_(window.addToolBar("Tools")) {
    tools_->setObjectName("Tools");
    tools_->setMovable(false);
    tools_->setIconSize({16, 16});
    tools_->toggleViewAction()->setVisible(false);
    file_menu();
    edit_menu();
    graph_menu();
    for (const char* title : {"&Level", "&Code", "P&roject"}) open(title);
    play_menu();
    debug_menu();
    view_menu();
    pages_.set_canvas_actions(canvas_actions_);
    for (Signal<>* signal : {&pages_.changed, &play_.phase_changed, &desk_.subject_changed,
                             &desk_.workspace.trust_changed, &desk_.levels->selection_changed})
      signal->listen(this, [this] { update(); });
    update();
  }

  QAction* add(const Command& command) {
    open(command.menu);
    if (command.starts_group) menu_->insertSeparator(last_.value(menu_));
    QAction* action = add(
        command.caption, command.keys,
        [this, act = command.act] {
          act();
          update();
        },
        command.is_possible);
    if (command.is_on) {
      action->setCheckable(true);
      updates_.emplace_back([action, is_on = command.is_on] { action->setChecked(is_on()); });
    }
    if (!command.tool.isNull()) {
      if (command.starts_group) tools_->addSeparator();
      action->setIcon(command.tool);
      tools_->addAction(action);
    }
    update();
    return action;
  }

  void add_panel(QDockWidget& dock, const QString& keys) {
    open("View");
    add(as_caption("Show " + dock.windowTitle().toStdString()), keys, [this, &dock] {
      window_.raise_panel(dock.objectName());
      auto* list =
          dock.widget()->focusProxy() == nullptr ? dock.findChild<QAbstractItemView*>() : nullptr;
      (list != nullptr ? list : dock.widget())->setFocus();
    });
  }

  void update() {
    for (const auto& one : updates_) one();
  }

 private:
  void open(const QString& title) {
    const QString name = QString(title).remove('&');
    menu_ = window_.menuBar()->findChild<QMenu*>(name, Qt::FindDirectChildrenOnly);
    if (menu_ != nullptr) return;
    menu_ = window_.menuBar()->addMenu(title);
    menu_->setObjectName(name);
  }

  QAction* add(const QString& caption, const QString& keys, const std::function<void()>& act,
               const Test& is_possible = {}) {
    auto* action = new QAction(caption, menu_);
    menu_->insertAction(last_.value(menu_), action);
    action->setObjectName(QString(caption).remove("…"));
    action->setShortcuts(QKeySequence::listFromString(keys));
    action->setToolTip(action->objectName() +
                       (keys.isEmpty() ? "" : "  (" + keys.section("; ", 0, 0) + ")"));
    action->setIconVisibleInMenu(false);
    connect(action, &QAction::triggered, this, [act, is_possible] {
      finish_typing();
      if (!is_possible || is_possible()) act();
    });
    if (is_possible) updates_.emplace_back([=] { action->setEnabled(is_possible()); });
    return action;
  }

  QAction* add_switch(const QString& caption, const QString& keys, const Test& is_on,
                      const std::function<void(bool)>& turn) {
    QAction* action = add(caption, keys, [=, this] {
      turn(!is_on());
      update();
    });
    action->setCheckable(true);
    updates_.emplace_back([=] { action->setChecked(is_on()); });
    return action;
  }

  QAction* add_wish(const QString& caption, const QString& keys, bool DebugWishes::* wish) {
    return add_switch(
        caption, keys, [=, this] { return play_.wishes().*wish; },
        [=, this](bool is_on) { play_.wish([&](DebugWishes& wishes) { wishes.*wish = is_on; }); });
  }

  void as_tool(QAction* action, Icon picture, QColor Theme::* color = &Theme::text,
               const char* caption = nullptr) {
    action->setIcon(icon(picture, color));
    tools_->addAction(action);
    if (caption == nullptr) return;
    action->setIconText(caption);
    static_cast<QToolButton*>(tools_->widgetForAction(action))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  }

  [[nodiscard]] Test shows(std::vector<AssetKind> kinds) const {
    return [this, kinds = std::move(kinds)] {
      return pages_.document() != nullptr && std::ranges::contains(kinds, asset_kind_of(file()));
    };
  }
  [[nodiscard]] std::string file() const { return pages_.document()->file(); }

  void file_menu() {
    open("&File");
    for (const auto& [kind, noun] : new_assets)
      add(QString("New %1…").arg(noun), kind == AssetKind::blueprint ? "Ctrl+N" : "",
          [this, kind] { window_.assets->ask_to_create(kind); });
    menu_->addSeparator();
    add("Open Asset…", "Ctrl+P; Ctrl+O", [this] { open_asset_palette(window_); });
    add("Open Project…", "", [this] { choose_project(&window_, desk_.workspace.engine(), false); });
    add("New Project…", "", [this] { choose_project(&window_, desk_.workspace.engine(), true); });
    add("New Window", "",
        [this] { launch_editor(desk_.workspace.engine(), desk_.workspace.target().root); });
    menu_->addSeparator();
    add(
        "Save", "Ctrl+S", [this] { save({file()}); },
        [this] { return pages_.document() != nullptr; });
    as_tool(add("Save All", "Ctrl+Shift+S",
                [this] {
                  save({std::from_range,
                        desk_.workspace.unsaved() | std::views::transform(&AuthoredText::file)});
                }),
            Icon::save);
    menu_->addSeparator();
    add_switch(
        "Trust This Project", "", [this] { return desk_.workspace.target().is_trusted; },
        [this](bool is_on) { desk_.workspace.set_trust(is_on); });
    QAction* end = menu_->addSeparator();
    add(
        "Close Tab", "Ctrl+W", [this] { pages_.close_current(); },
        [this] { return pages_.current() != nullptr; });
    add("Quit", "Ctrl+Q", [this] { window_.close(); });
    last_[menu_] = end;
  }

  void save(const std::vector<std::string>& files) {
    const auto saved = std::ranges::count_if(
        files, [&](const std::string& one) { return desk_.workspace.save(one); });
    if (saved == std::ssize(files))
      desk_.say(saved == 1 ? qt("Saved " + files[0] + ".") : "All is saved.");
  }

  void add_history(const char* verb, const char* keys, Icon picture,
                   std::string (Document::*label)() const, void (Document::*go)()) {
    const bool is_redo = go == &Document::redo;
    const auto own = [=, this] {
      return pages_.current() != nullptr ? pages_.current()->history_label(is_redo) : std::nullopt;
    };
    const auto next = [=, this] {
      if (own()) return *own();
      return pages_.document() != nullptr ? (pages_.document()->*label)() : "";
    };
    QAction* action = add(
        verb, keys,
        [=, this] {
          const QString done = verb + (": " + qt(next()));
          own() ? pages_.current()->travel(is_redo) : desk_.workspace.change(file(), go);
          update();
          desk_.say(done);
        },
        [next] { return !next().empty(); });
    updates_.emplace_back([=] { action->setText(verb + (' ' + as_caption(next()))); });
    as_tool(action, picture);
  }

  void add_graph_commands(std::initializer_list<GraphCommand::Group> groups) {
    for (const GraphCommand::Group group : groups) {
      menu_->addSeparator();
      for (const GraphCommand& command : graph_commands()) {
        if (command.group != group) continue;
        const auto run = [this, &command] {
          if (!pages_.canvas()->graph.is_ready()) return;
          if (pages_.canvas()->graph.selection().size() >= command.needs)
            return command.run(*pages_.canvas());
          desk_.say(command.needs == 1
                        ? "Select a node first."
                        : QString("Select %1 nodes or more first.").arg(command.needs));
        };
        canvas_actions_ << add(command.caption, command.keys, run,
                               [this] { return pages_.canvas() != nullptr; });
        // At a stop, the game may have the keys.
        if (group != GraphCommand::Group::debug)
          canvas_actions_.back()->setShortcutContext(Qt::WidgetShortcut);
      }
    }
  }

  void edit_menu() {
    open("&Edit");
    add_history("Undo", "Ctrl+Z", Icon::undo, &Document::undo_label, &Document::undo);
    add_history("Redo", "Ctrl+Shift+Z; Ctrl+Y", Icon::redo, &Document::redo_label, &Document::redo);
    add_graph_commands({GraphCommand::Group::clipboard});
    menu_->addSeparator();
    add(
        "Find…", "Ctrl+F",
        [this] {
          if (!pages_.current()->begin_finding() &&
              shows({AssetKind::blueprint, AssetKind::library})())
            open_node_finder(window_);
        },
        [this] { return pages_.current() != nullptr; });
    add("Go to Next Problem", "F4", [this] { window_.problems->go_to_next(); });
    add(
        "Edit as Text", "Ctrl+E",
        [this] {
          static_cast<DocumentPage*>(pages_.current())->switch_view();
          update();
        },
        [this] { return dynamic_cast<DocumentPage*>(pages_.current()) != nullptr; });
  }

  void graph_menu() {
    using enum GraphCommand::Group;
    open("&Graph");
    add_graph_commands({add, collapse, arrange, align});
    menu_->addSeparator();
    add_switch(
        "Snap to Grid", "", [this] { return desk_.preferences.get("snaps", true).toBool(); },
        [this](bool is_on) { desk_.preferences.set("snaps", is_on); });
    menu_->addSeparator();
    this->add(
        "Add Class to Start Scene", "", [this] { add_to_start_scene(desk_, file()); },
        shows({AssetKind::blueprint}));
    this->add(
        "View Generated C++", "Ctrl+U", [this] { pages_.show_cpp_of(file()); },
        shows({AssetKind::blueprint, AssetKind::library}));
  }

  [[nodiscard]] Test is_in(std::vector<Phase> phases) const {
    return
        [this, phases = std::move(phases)] { return std::ranges::contains(phases, play_.phase()); };
  }

  void play_menu() {
    using enum Phase;
    open("&Play");
    tools_->addSeparator();
    QAction* play =
        add("Play", "F5", [this] { play_.play(); }, is_in({stopped, paused, halted, crashed}));
    as_tool(play, Icon::play, &Theme::good, "Play");
    updates_.emplace_back(
        [=, this] { play->setIconText(is_in({paused, halted})() ? "Go On" : "Play"); });
    add(
        "Play This File Alone", "Ctrl+F5", [this] { play_.play(file()); },
        shows({AssetKind::blueprint, AssetKind::scene, AssetKind::prefab}));
    as_tool(add("Pause", "F6", [this] { play_.pause(); }, is_in({playing})), Icon::pause);
    as_tool(add(
                "Step One Tick", "F7", [this] { play_.step_tick(); }, is_in({playing, paused})),
            Icon::tick);
    as_tool(add(
                "Stop", "Shift+F5", [this] { play_.stop(); },
                [this] { return play_.phase() != stopped; }),
            Icon::stop, &Theme::error);
    menu_->addSeparator();
    add("Enlarge the Game", "F8", [this] { window_.toggle_large_game(); });
    add_wish("Swap In Native Code", "", &DebugWishes::uses_native);
  }

  void debug_menu() {
    open("&Debug");
    tools_->addSeparator();
    const auto add_step = [&](const char* caption, const char* keys, Icon picture,
                              live::Stride stride) {
      as_tool(add(
                  caption, keys, [=, this] { play_.resume(stride); }, is_in({Phase::halted})),
              picture, &Theme::accent);
    };
    add_step("Step Over", "F10", Icon::over, live::Stride::over);
    add_step("Step Into", "F11", Icon::into, live::Stride::into);
    add_step("Step Out", "Shift+F11", Icon::out, live::Stride::out);
    add_graph_commands({GraphCommand::Group::debug});
    add("Remove All Breakpoints", "Ctrl+Shift+F9",
        [this] { play_.wish([](DebugWishes& wishes) { wishes.breakpoints.clear(); }); });
    menu_->addSeparator();
    tools_->addSeparator();
    add_wish("Stop at Errors", "", &DebugWishes::breaks_on_error);
    as_tool(add_switch(
                "Light Up Wires", "", [this] { return play_.wishes().traces(); },
                [this](bool is_on) {
                  play_.wish([&](DebugWishes& wishes) {
                    wishes.lights_wires = is_on;
                    wishes.shows_heat = false;
                  });
                }),
            Icon::spark, &Theme::warning, "Wires");
    as_tool(add_wish("Show Time as Heat", "Ctrl+H", &DebugWishes::shows_heat), Icon::flame,
            &Theme::live, "Heat");
  }

  void view_menu() {
    open("&View");
    add("Command Palette…", "Ctrl+Shift+P; F1", [this] { open_command_palette(window_); });
    add("Next Tab", "Ctrl+PgDown; Ctrl+Tab", [this] { pages_.turn(1); });
    add("Previous Tab", "Ctrl+PgUp", [this] { pages_.turn(-1); });
    add_graph_commands({GraphCommand::Group::view});
    menu_->addSeparator();
    add(
        "Show Graph", "Ctrl+0", [this] { pages_.current()->setFocus(); },
        [this] { return pages_.current() != nullptr; });
    for (int number = 1; QDockWidget* dock : window_.panels())
      add_panel(*dock, QString("Ctrl+%1").arg(number++));
    QAction* end = menu_->addSeparator();
    add("Reset Layout", "", [this] { window_.reset_layout(); });
    menu_->addSeparator();
    add_switch(
        "Light Theme", "", [] { return !theme().is_dark; },
        [this](bool is_light) {
          desk_.preferences.set("light_theme", is_light);
          use_theme(!is_light);
        });
    last_[menu_] = end;
  }

  MainWindow& window_;
  Desk& desk_;
  PlaySession& play_;
  PageTabs& pages_;
  QToolBar* tools_;
  QMenu* menu_ = nullptr;
  QHash<QMenu*, QAction*> last_;  // before which further commands go
  QList<QAction*> canvas_actions_;
  std::vector<std::function<void()>> updates_;
};

Menus* make_menus(MainWindow& window) { return new Menus(window); }
QAction* add_command(Menus& menus, const Command& command) { return menus.add(command); }
void add_panel_command(Menus& menus, QDockWidget& dock, const QString& keys) {
  menus.add_panel(dock, keys);
}
void update_commands(Menus& menus) { menus.update(); }

}  // namespace magnetar::editor
