#pragma once

// A window has one project, so another is another process.

#include <filesystem>
#include <string>

class QWidget;

namespace magnetar::editor {

void launch_editor(const std::string& engine, const std::filesystem::path& project);

// Asks for a folder, in which `is_new` first has `magnetar new` make a project, and opens that.
void choose_project(QWidget* parent, const std::string& engine, bool is_new);

}  // namespace magnetar::editor
