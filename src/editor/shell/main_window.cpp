#include "editor/shell/main_window.hpp"

#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QVBoxLayout>

#include "editor/assets/asset_browser.hpp"
#include "editor/basics/text.hpp"
#include "editor/class_panel/class_panel.hpp"
#include "editor/details/details_panel.hpp"
#include "editor/look/theme.hpp"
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
#include "editor/widgets/paragraph.hpp"

namespace magnetar::editor {
namespace {

constexpr int layout_version = 2;

// For each side, the panel among whose tabs further ones go.
constexpr const char* first_tabs[] = {"Class", "Details", "Problems"};

// A panel among tabs is named by its tab, by which it can also be dragged out.
void hide_title_when_tabbed(QMainWindow& window, QDockWidget& dock) {
  const auto follow = [&window, &dock] {
    const bool is_tabbed =
        !dock.isFloating() &&
        std::ranges::any_of(window.tabifiedDockWidgets(&dock),
                            [](const QDockWidget* other) { return !other->isHidden(); });
    QWidget* blank = dock.titleBarWidget();
    if (is_tabbed == (blank != nullptr)) return;
    dock.setTitleBarWidget(is_tabbed ? new QWidget(&dock) : nullptr);
    delete blank;
  };
  QObject::connect(&dock, &QDockWidget::visibilityChanged, &dock, follow, Qt::QueuedConnection);
  QObject::connect(&dock, &QDockWidget::dockLocationChanged, &dock, follow, Qt::QueuedConnection);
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
