#include "editor/workspace/preferences.hpp"

#include "editor/basics/text.hpp"
#include "project/user_folder.hpp"

namespace magnetar::editor {
namespace {

QString settings_path() {
  const std::filesystem::path all = user_folder("XDG_CONFIG_HOME", ".config");
  return all.empty() ? "/dev/null/editor.ini" : qt((all / "magnetar/editor.ini").native());
}

}  // namespace

Preferences::Preferences() : settings_(settings_path(), QSettings::IniFormat) {}

QString Preferences::key_in(const Target& project, const char* name) {
  return qt("project-" + project.key() + "/" + name);
}

bool Preferences::trusts(const Target& project) const {
  return get(key_in(project, "trusted")).toBool();
}

void Preferences::set_trust(const Target& project, bool is_trusted) {
  set(key_in(project, "folder"), qt(project.root.native()));
  set(key_in(project, "trusted"), is_trusted);
  settings_.sync();
}

authoring::Picks Preferences::picks() const {
  authoring::Picks picks;
  for (const QString& entry : get("picks").toStringList())
    picks[entry.section(' ', 1).toStdString()] = std::max(entry.section(' ', 0, 0).toInt(), 0);
  return picks;
}

void Preferences::note_pick(const std::string& type) {
  authoring::Picks counts = picks();
  counts[type] = std::min(counts[type], 999) + 1;
  QStringList entries;
  for (const auto& [name, count] : counts) entries << QString::number(count) + ' ' + qt(name);
  set("picks", entries);
}

std::filesystem::path journal_folder_of(const Target& project) {
  const std::filesystem::path all = user_folder("XDG_STATE_HOME", ".local/state");
  return all.empty() ? all : all / "magnetar/journals" / project.key();
}

}  // namespace magnetar::editor
