#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>

#include "editor/workspace/preferences.hpp"

class QVBoxLayout;

namespace magnetar::editor {

class Banner;

// The window in which a project is chosen or made. It tells `open` which, and then closes.
class Launcher : public QWidget {
 public:
  using Open = std::function<void(const std::filesystem::path& project)>;

  // `engine` is the `magnetar` program.
  Launcher(const std::string& engine, Open open, QWidget* parent = nullptr);

  void begin_new_project();
  void tell(const Problem& fault);
  // For a project that someone other than the user has named, and whose code would run.
  void ask_to_open(const Target& trusted);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QWidget* make_side();
  void list_recent();
  void browse();
  void choose(const std::filesystem::path& path);

  Open open_;
  Preferences preferences_;
  Banner* banner_;
  QWidget* form_;
  QVBoxLayout* recent_ = nullptr;
};

}  // namespace magnetar::editor
