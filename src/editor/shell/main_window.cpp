#include "editor/shell/main_window.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <QRegularExpression>
#include <QStyle>

#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>
#include <QVBoxLayout>

#include "editor/assets/asset_browser.hpp"
#include "editor/basics/text.hpp"
#include "editor/class_panel/class_panel.hpp"
#include "editor/details/details_panel.hpp"
#include "editor/look/icons.hpp"
#include "editor/messages/console.hpp"
#include "editor/messages/problems.hpp"
#include "editor/pages/page_tabs.hpp"
#include "editor/play/classes_panel.hpp"
#include "editor/play/debugger_panel.hpp"
#include "editor/play/viewport.hpp"
#include "editor/shell/features.hpp"
#include "editor/shell/menus.hpp"
#include "editor/widgets/banner.hpp"
#include "editor/widgets/late_panel.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/paragraph.hpp"

namespace magnetar::editor {
namespace {

using Phase = PlaySession::Phase;

constexpr int layout_version = 2;
constexpr int message_time = 8000;  // in ms

// For each side, the panel among whose tabs further ones go.
constexpr const char* first_tabs[] = {"Class", "Details", "Problems"};

QString counted(int count, const char* noun) {
  return QString("%1 %2%3").arg(count).arg(noun, count == 1 ? "" : "s");
}

}  // namespace

MainWindow::MainWindow(Desk& owner)
    : desk(owner),
      shell(make_shell(*this)),
      column_(new QVBoxLayout(new QWidget)),
      trust_banner_(add_banner()),
      game_banner_(add_banner()),
      save_banner_(add_banner()),
      notice_banner_(add_banner()) {
  setDockOptions(AllowNestedDocks | AllowTabbedDocks | GroupedDragging);
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  for (const Qt::Corner corner : {Qt::TopLeftCorner, Qt::BottomLeftCorner})
    setCorner(corner, Qt::LeftDockWidgetArea);
  for (const Qt::Corner corner : {Qt::TopRightCorner, Qt::BottomRightCorner})
    setCorner(corner, Qt::RightDockWidgetArea);
  pages = new PageTabs(desk, make_welcome());
  column_->setContentsMargins({});
  column_->setSpacing(0);
  column_->addWidget(pages, 1);
  setCentralWidget(column_->parentWidget());

  using enum Panel::Side;
  add_dock("Assets", assets = new AssetBrowser(desk), left);
  add_dock("Class", new ClassPanel(desk), left);
  add_dock("Game", new Viewport(desk), right);
  add_dock("Details", new DetailsPanel(desk), right);
  add_dock("Problems", problems = new Problems(desk), bottom);
  add_dock("Console", new Console(desk), bottom);
  add_dock("Debugger", new DebuggerPanel(desk), bottom);
  add_dock("Running Classes", make_classes_panel(desk), bottom);
  make_status_bar();
  menus = make_menus(*this);
  pages->changed.listen(this, [this] { shell->page_changed(); });
  add_features(*shell);

  if (!restoreGeometry(desk.preferences.get("window/geometry").toByteArray()))
    resize(QSize(1680, 1000).boundedTo(screen()->availableSize()));
  if (!restoreState(desk.preferences.get("window/layout").toByteArray(), layout_version))
    reset_layout();
  is_laid_out_ = true;

  follow_messages();
  desk.show.listen(this, [this](const Location&) { leave_large_game(); });
  connect(
      panel("Game")->toggleViewAction(), &QAction::toggled, this,
      [this] {
        if (panel("Game")->isHidden()) leave_large_game();
      },
      Qt::QueuedConnection);
  desk.show_details.listen(this, [this] { raise_panel("Details"); });
  desk.workspace.analysed.listen(this, [this] { show_trust(); });
  for (Signal<>* signal : {&problems->changed, &pages->changed, &desk.play.phase_changed})
    signal->listen(this, [this] { show_status(); });
  follow_game();
  show_status();
}

// The pages go first, while the panels that they tell of it are all there.
MainWindow::~MainWindow() {
  for (QTabWidget* tabs : pages->findChildren<QTabWidget*>()) tabs->disconnect(pages);
}

Banner* MainWindow::add_banner() {
  auto* banner = new Banner;
  column_->insertWidget(column_->indexOf(pages), banner);
  return banner;
}

QDockWidget* MainWindow::add_dock(const QString& name, QWidget* content, Panel::Side side) {
  auto* dock = new QDockWidget(name, this);
  dock->setObjectName(name);
  dock->setProperty("side", std::to_underlying(side));
  dock->setWidget(content);
  panels_ << dock;
  // Adding a late one would make Qt forget where it was last time.
  if (!is_laid_out_) addDockWidget(Qt::BottomDockWidgetArea, dock);
  hide_title_when_tabbed(*this, *dock);
  return dock;
}

void MainWindow::add_panel(Panel added) {
  while (std::ranges::contains(panels_, added.name, &QObject::objectName)) added.name += '+';
  QDockWidget* dock = add_dock(added.name, make_when_seen(std::move(added.make)), added.side);
  add_panel_command(*menus, *dock, added.keys);
  if (!is_laid_out_ || restoreDockWidget(dock)) return;
  tabifyDockWidget(panel(first_tabs[std::to_underlying(added.side)]), dock);
  dock->show();
  panel(first_tabs[std::to_underlying(added.side)])->raise();
}

QDockWidget* MainWindow::panel(const QString& name) const {
  return *std::ranges::find(panels_, name, &QObject::objectName);
}

void MainWindow::raise_panel(const QString& name) {
  if (name != "Game") leave_large_game();
  panel(name)->show();
  panel(name)->raise();
}

void MainWindow::reset_layout() {
  leave_large_game();
  for (QDockWidget* dock : panels_) dock->setFloating(false);
  for (const char* name : {"Assets", "Class"}) addDockWidget(Qt::LeftDockWidgetArea, panel(name));
  for (const char* name : {"Game", "Details"}) addDockWidget(Qt::RightDockWidgetArea, panel(name));
  addDockWidget(Qt::BottomDockWidgetArea, panel("Problems"));
  for (QDockWidget* dock : panels_.mid(panels_.indexOf(panel("Problems")) + 1))
    tabifyDockWidget(panel(first_tabs[dock->property("side").toInt()]), dock);
  for (QDockWidget* dock : panels_) dock->show();
  for (const char* name : first_tabs) panel(name)->raise();
  const int right = std::clamp(width() / 4, 284, 480);
  resizeDocks({panel("Assets"), panel("Game")}, {std::clamp(width() / 7, 190, 260), right},
              Qt::Horizontal);
  const int game = right * 9 / 16 + 26;
  const int room = height() - 90;
  resizeDocks({panel("Assets"), panel("Class"), panel("Game"), panel("Details"), panel("Problems")},
              {room * 2 / 5, room * 3 / 5, game, room - game, height() / 5}, Qt::Vertical);
}

void MainWindow::toggle_large_game() {
  const bool is_large = layout_before_game_.isEmpty();
  if (is_large) {
    layout_before_game_ = saveState(layout_version);
    for (QDockWidget* dock : panels_) dock->setVisible(dock == panel("Game"));
    panel("Game")->widget()->setFocus();
  }
  centralWidget()->setVisible(!is_large);
  if (!is_large) restoreState(std::exchange(layout_before_game_, {}), layout_version);
}

void MainWindow::leave_large_game() {
  if (!layout_before_game_.isEmpty()) toggle_large_game();
}

QWidget* MainWindow::make_welcome() {
  auto* welcome = new QFrame;
  welcome->setObjectName("panel");
  QLabel* name = plain_label(qt(desk.workspace.target().root.filename().native()));
  name->setFont(text_font(26, true));
  QLabel* hints = plain_label(
      "Double-click an asset to open it, or press Ctrl+P to find one.\n"
      "F5 plays the game. Ctrl+Shift+P lists every command.");
  hints->setProperty("role", "faint");
  hints->setAlignment(Qt::AlignCenter);
  auto* create = new QPushButton("New Blueprint…");
  connect(create, &QPushButton::clicked, this,
          [this] { assets->ask_to_create(AssetKind::blueprint); });
  auto* column = new QVBoxLayout(welcome);
  column->setSpacing(14);
  column->addStretch();
  for (QWidget* part : std::initializer_list<QWidget*>{name, hints, create})
    column->addWidget(part, 0, Qt::AlignHCenter);
  column->addStretch();
  return welcome;
}

void MainWindow::make_status_bar() {
  state_ = plain_label();
  tally_ = make_button({}, "Show the problems", [this] { raise_panel("Problems"); });
  tally_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addPermanentWidget(state_);
  statusBar()->addPermanentWidget(tally_);
}

void MainWindow::follow_messages() {
  const auto say = [this](const QString& text, bool alarms) {
    if (statusBar()->property("alarms").toBool() != alarms) {
      statusBar()->setProperty("alarms", alarms);
      statusBar()->style()->polish(statusBar());
    }
    statusBar()->showMessage(text, message_time);
  };
  connect(statusBar(), &QStatusBar::messageChanged, this, [say](const QString& text) {
    if (text.isEmpty()) say({}, false);
  });
  desk.say.listen(this, [say](const QString& text) { say(text, false); });
  desk.workspace.refused.listen(this, [say](const Problem& why) { say(as_sentence(why), true); });
  desk.workspace.not_saved.listen(this, [this](const std::string& file, const Problem& why) {
    unsaved_file_ = file;
    save_banner_->tell(Banner::Tone::alarm,
                       "Not saved: " + qt(why.message + ". ") + as_sentence({why.hint}), {{"OK"}});
  });
  // What was said of the last action would seem to be of this one.
  desk.workspace.document_changed.listen(this, [this](const std::string& file) {
    statusBar()->clearMessage();
    if (file == unsaved_file_) save_banner_->hide();
  });
}

void MainWindow::show_status() {
  constexpr const char* phases[] = {
      "", "Starting…", "Playing", "Paused", "Stopped by the debugger", "Crashed"};
  QString state = desk.workspace.is_building() ? "Building the project's C++…"
                                               : phases[std::to_underlying(desk.play.phase())];
  if (desk.play.is_behind()) state += ", without the edits that have errors";
  state_->setText(state);
  const int errors = problems->count(Severity::error);
  const int warnings = problems->count(Severity::warning);
  tally_->setText(errors + warnings == 0
                      ? "No problems"
                      : counted(errors, "error") + ", " + counted(warnings, "warning"));
  tally_->setIcon(errors > 0     ? icon(Icon::error, &Theme::error)
                  : warnings > 0 ? icon(Icon::warning, &Theme::warning)
                                 : QIcon());
  QString title = qt(desk.workspace.target().root.filename().native()) + " — Magnetar";
  if (const Page* page = pages->current()) title.prepend(page->title() + " — ");
  setWindowTitle(title.replace("[*]", "[*][*]"));
}

void MainWindow::follow_game() {
  desk.play.phase_changed.listen(this, [this] {
    if (desk.play.phase() == Phase::stopped) leave_large_game();
    if (desk.play.phase() != Phase::starting) return;
    game_banner_->hide();
    raise_panel("Game");
    if (layout_before_game_.isEmpty() && !panel("Problems")->visibleRegion().isEmpty())
      panel("Console")->raise();
  });
  desk.play.halted_at.listen(this, [this](const Location& place) {
    raise_panel("Debugger");
    desk.show_unasked(place);
    if (const std::string& why = desk.play.debug().stop->message; !why.empty())
      desk.say(as_sentence({why}));
  });
  desk.play.failed_to_start.listen(this, [this] {
    raise_panel("Problems");
    game_banner_->tell(Banner::Tone::alarm, "The game cannot start until its errors are corrected.",
                       {{"Go to the Next", [this] { problems->go_to_next(); }}, {"OK"}});
  });
  desk.play.crashed.listen(this, [this](const live::Crash& crash) {
    raise_panel("Console");
    std::vector<Banner::Offer> offers{{"Restart", [this] { desk.play.play(); }}};
    offers.push_back({"Stop", [this] { desk.play.stop(); }});
    game_banner_->tell(Banner::Tone::alarm,
                       as_sentence({crash.message, "your work is safe, and the console says more"}),
                       offers);
    if (!crash.at.node.empty())
      desk.show_unasked({.file = crash.at.file, .graph = crash.at.graph, .node = crash.at.node});
  });
}

void MainWindow::show_trust() {
  const std::vector<std::string>& withheld = desk.workspace.analysis().withheld;
  if (withheld.empty() || is_trust_declined_) return trust_banner_->hide();
  // Each is cut by itself, so that none can push another out of sight.
  QStringList deeds;
  for (const std::string& deed : withheld) {
    const QString whole = qt(deed).replace(QRegularExpression(R"([\p{C}\p{Z}]+)"), " ");
    deeds << (whole.size() <= 160 ? whole : whole.left(140) + "… (see magnetar.toml)");
  }
  trust_banner_->tell(
      Banner::Tone::notice,
      "This project would " + deeds.join("; ") +
          ". None of that happens until you trust it. Trust it only if you trust its author.",
      {{"Trust This Project", [this] { desk.workspace.set_trust(true); }},
       {"Not Now", [this] { is_trust_declined_ = true; }}});
}

void MainWindow::open_first_pages() {
  const Target& target = desk.workspace.target();
  const std::map<std::string, int> restored = desk.workspace.restore();
  for (const QString& file :
       desk.preferences.get(Preferences::key_in(target, "open")).toStringList())
    desk.show({file.toStdString()});
  if (!target.is_folder) desk.show({target.within});
  QStringList files;
  for (const auto& [file, windows] : restored) {
    desk.show({file});
    files << qt(file) + (windows > 1 ? " (Undo gives another window's)" : "");
  }
  if (!files.isEmpty()) {
    notice_banner_->tell(Banner::Tone::notice,
                         "The editor did not close properly. Your unsaved edits to " +
                             files.join(", ") + " have been restored.",
                         {{"OK"}});
  }
  // A project that has not been open before starts at its first scene.
  if (pages->current() == nullptr &&
      !desk.preferences.get(Preferences::key_in(target, "opened")).toBool()) {
    auto* once = new QObject(this);
    desk.workspace.analysed.listen(once, [this, once] {
      const std::string& scene = desk.workspace.analysis().start_scene;
      if (pages->current() == nullptr && !scene.empty()) desk.show({scene});
      if (!desk.workspace.is_building()) delete once;
    });
  }
  desk.preferences.set(Preferences::key_in(target, "opened"), true);
  pages->changed.listen(this, [this] {
    if (!is_closing_)
      desk.preferences.set(Preferences::key_in(desk.workspace.target(), "open"),
                           pages->open_files());
  });
}

void MainWindow::remember() {
  leave_large_game();
  desk.preferences.set("window/geometry", saveGeometry());
  desk.preferences.set("window/layout", saveState(layout_version));
  desk.preferences.set(Preferences::key_in(desk.workspace.target(), "open"), pages->open_files());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  finish_typing();
  std::vector<std::string> files;
  for (const AuthoredText& unsaved : desk.workspace.unsaved()) files.push_back(unsaved.file);
  if (!files.empty() && !is_closing_) {
    event->ignore();
    return ask_to_save(this, desk.workspace, files, [this] {
      is_closing_ = true;
      close();
    });
  }
  remember();
  for (const std::string& file : files) desk.workspace.change(file, &Document::discard);
}

}  // namespace magnetar::editor
