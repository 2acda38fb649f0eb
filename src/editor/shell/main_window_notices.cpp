// What the window tells its user, in the status bar, the title and banners.

#include <QDockWidget>
#include <QLabel>
#include <QRegularExpression>
#include <QStatusBar>
#include <QStyle>

#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/messages/problems.hpp"
#include "editor/pages/page_tabs.hpp"
#include "editor/shell/main_window.hpp"
#include "editor/widgets/banner.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/paragraph.hpp"

namespace magnetar::editor {
namespace {

using Phase = PlaySession::Phase;

constexpr int message_time = 8000;  // in ms

QString counted(int count, const char* noun) {
  return QString("%1 %2%3").arg(count).arg(noun, count == 1 ? "" : "s");
}

}  // namespace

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

}  // namespace magnetar::editor
