#pragma once

#include <QStringList>

namespace magnetar::editor {

class Desk;
class Shell;

// Those of the project that have been in front and are still there, the latest first.
QStringList recent_files(const Desk& desk);

// Keeps that list, and puts it in the File menu.
void add_recent_files(Shell& shell);

}  // namespace magnetar::editor
