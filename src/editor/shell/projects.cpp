#include "editor/shell/projects.hpp"

#include <QProcess>

#include "editor/basics/text.hpp"
#include "editor/launcher/launcher.hpp"

namespace magnetar::editor {

void launch_editor(const std::string& engine, const std::filesystem::path& project) {
  QProcess::startDetached(qt(engine), {"edit", "--", qt(project.native())});
}

void choose_project(QWidget* parent, const std::string& engine, bool is_new) {
  auto* launcher = new Launcher(engine, std::bind_front(launch_editor, engine), parent);
  launcher->setAttribute(Qt::WA_DeleteOnClose);
  launcher->setWindowModality(Qt::WindowModal);
  if (is_new) launcher->begin_new_project();
  launcher->show();
}

}  // namespace magnetar::editor
