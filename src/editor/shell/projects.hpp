#pragma once

// A window has one project, so another is another process.

#include <filesystem>
#include <string>

class QWidget;

namespace magnetar::editor {

void launch_editor(const std::string& engine, const std::filesystem::path& project);

// Shows the launcher, and opens what is chosen or made there.
void choose_project(QWidget* parent, const std::string& engine, bool is_new);

}  // namespace magnetar::editor
