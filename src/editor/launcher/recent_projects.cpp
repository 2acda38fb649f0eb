#include "editor/launcher/recent_projects.hpp"

namespace magnetar::editor {
namespace {

constexpr const char* key = "recent_projects";
constexpr qsizetype most_projects = 20;

}  // namespace

QStringList recent_projects(const Preferences& preferences) {
  return preferences.get(key).toStringList();
}

void note_recent_project(Preferences& preferences, const QString& folder) {
  QStringList folders = recent_projects(preferences);
  folders.removeAll(folder);
  folders.prepend(folder);
  preferences.set(key, folders.mid(0, most_projects));
}

void forget_recent_project(Preferences& preferences, const QString& folder) {
  QStringList folders = recent_projects(preferences);
  folders.removeAll(folder);
  preferences.set(key, folders);
}

}  // namespace magnetar::editor
