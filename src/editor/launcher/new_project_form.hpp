#pragma once

#include <QFrame>
#include <filesystem>
#include <functional>

#include "editor/workspace/preferences.hpp"

class QButtonGroup;
class QLabel;
class QLineEdit;
class QPushButton;

namespace magnetar::editor {

// Has `magnetar new` make a project from a template, trusts it, and tells `made` its folder.
class NewProjectForm : public QFrame {
 public:
  NewProjectForm(std::string engine, Preferences& preferences,
                 std::function<void(const std::filesystem::path&)> made);

 private:
  [[nodiscard]] Outcome<std::filesystem::path> folder() const;
  void show_outlook();
  void tell(const QString& text, bool is_fault);
  void create();

  std::string engine_;
  Preferences& preferences_;
  std::function<void(const std::filesystem::path&)> made_;
  QButtonGroup* templates_;
  QLineEdit* name_;
  QLineEdit* location_;
  QLabel* outlook_;
  QPushButton* create_;
};

// With ~ for the user's home.
QString as_short_path(const QString& path);

}  // namespace magnetar::editor
