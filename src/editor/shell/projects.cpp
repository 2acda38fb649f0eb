#include "editor/shell/projects.hpp"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QProcess>

#include "editor/basics/text.hpp"

namespace magnetar::editor {

void launch_editor(const std::string& engine, const std::filesystem::path& project) {
  QProcess::startDetached(qt(engine), {"edit", qt(project.native())});
}

void choose_project(QWidget* parent, const std::string& engine, bool is_new) {
  const QString folder = QFileDialog::getExistingDirectory(
      parent, is_new ? "Folder for the New Project" : "Open a Project");
  if (folder.isEmpty()) return;
  if (!is_new) return launch_editor(engine, folder.toStdString());
  auto* maker = new QProcess(parent);
  QObject::connect(maker, &QProcess::finished, maker, [=](int status) {
    maker->deleteLater();
    if (status == 0) return launch_editor(engine, folder.toStdString());
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(maker->readAllStandardError());
    box->open();
  });
  maker->start(qt(engine), {"new", folder});
}

}  // namespace magnetar::editor
