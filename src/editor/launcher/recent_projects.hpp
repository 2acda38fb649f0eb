#pragma once

#include <QStringList>

#include "editor/workspace/preferences.hpp"

namespace magnetar::editor {

// Their folders, the last first.
QStringList recent_projects(const Preferences& preferences);
void note_recent_project(Preferences& preferences, const QString& folder);
void forget_recent_project(Preferences& preferences, const QString& folder);

}  // namespace magnetar::editor
