#include "editor/desktop/desktop.hpp"

#include <QApplication>
#include <QClipboard>
#include <QMainWindow>
#include <QProcess>

#include "editor/basics/text.hpp"
#include "editor/desktop/link.hpp"
#include "editor/desktop/presence.hpp"
#include "editor/launcher/recent_projects.hpp"
#include "editor/pages/page.hpp"
#include "editor/shell.hpp"

namespace magnetar::editor {
namespace {

constexpr const char* application_key = "discord/application_id";

void add_presence(Shell& shell) {
  Desk& desk = shell.desk();
  auto* presence = new Presence(&shell.window());
  const auto follow_id = [&desk, presence] {
    const QString id = desk.preferences.get(application_key).toString().trimmed();
    const bool is_sound =
        std::ranges::all_of(id, [](QChar one) { return one >= '0' && one <= '9'; });
    if (!is_sound) desk.workspace.refused({"a Discord application id is made of digits", ""});
    presence->use_application(is_sound ? id : "");
  };
  const auto follow_work = [&shell, &desk, presence] {
    const Page* page = shell.current_page();
    presence->set_activity("Making " + qt(desk.workspace.target().root.filename().native()),
                           desk.play.is_running() ? "Playing"
                           : page != nullptr      ? "Editing " + page->title()
                                                  : "In the editor");
  };
  desk.preferences.changed.listen(presence, [follow_id](const QString& key) {
    if (key == application_key) follow_id();
  });
  shell.page_changed.listen(presence, follow_work);
  desk.play.phase_changed.listen(presence, follow_work);
  follow_id();
  follow_work();
}

void copy_link(Shell& shell) {
  std::filesystem::path path = shell.desk().workspace.target().root;
  const Page* page = shell.current_page();
  if (page != nullptr && asset_kind_of(page->key()) && !page->key().starts_with(':'))
    path /= page->key();
  QApplication::clipboard()->setText(link_to(path));
  shell.desk().say("Copied " + link_to(path));
}

void add_to_menu(Shell& shell) {
  Desk& desk = shell.desk();
  auto* child = new QProcess(&shell.window());
  QObject::connect(child, &QProcess::stateChanged, child, [&desk, child] {
    if (child->state() != QProcess::NotRunning) return;
    child->deleteLater();
    const QString said = child->readAllStandardError().simplified();
    const Problem news{(said.isEmpty() ? child->errorString() : said).toStdString()};
    !said.isEmpty() && child->exitCode() == 0 ? desk.say(as_sentence(news))
                                              : desk.workspace.refused(news);
  });
  child->start(qt(desk.workspace.engine()), {"desktop"});
}

}  // namespace

void add_desktop(Shell& shell) {
  const Target& target = shell.desk().workspace.target();
  if (target.has_subfolders())
    note_recent_project(shell.desk().preferences, qt(target.root.native()));
  shell.add_command({.menu = "Project",
                     .caption = "Copy Link",
                     .act = [&shell] { copy_link(shell); },
                     .is_possible = [&target] { return target.has_settings; },
                     .starts_group = true});
  shell.add_command(
      {"Project", "Add Magnetar to the Desktop", "", [&shell] { add_to_menu(shell); }});
  add_presence(shell);
}

}  // namespace magnetar::editor
