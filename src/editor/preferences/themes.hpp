#pragma once

#include <QObject>
#include <QTimer>
#include <filesystem>
#include <string>
#include <vector>

#include "editor/look/theme.hpp"
#include "reflect/problem.hpp"

class QFileSystemWatcher;

namespace magnetar::editor {

class Banner;
class Preferences;

// Keeps the editor in the theme that the user has chosen, and follows its file. The built-in ones
// are "Dark" and "Light".
class Themes : public QObject {
 public:
  // The banner tells what is wrong with a file.
  Themes(Preferences& preferences, Banner& banner);

  [[nodiscard]] static std::filesystem::path folder();
  [[nodiscard]] static std::vector<std::string> names();
  [[nodiscard]] std::string chosen() const;
  // Empty for a built-in one.
  [[nodiscard]] std::filesystem::path file() const;

  void choose(const std::string& name);
  // A new file with the present colours, which is then the one chosen.
  Outcome<void> start(const std::string& name);
  // In the chosen file.
  Outcome<void> set_color(const std::string& name, const QColor& color);

  Signal<> changed;

 private:
  void load();

  Preferences& preferences_;
  Banner& banner_;
  QFileSystemWatcher* watcher_ = nullptr;
  QTimer timer_;
  bool is_loading_ = false;
};

}  // namespace magnetar::editor
