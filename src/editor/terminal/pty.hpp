#pragma once

#include <QProcess>
#include <QSocketNotifier>
#include <functional>
#include <string>
#include <string_view>

#include "core/descriptor.hpp"

namespace magnetar::editor {

// A program in a session of its own, on a pseudo-terminal. Nothing here waits.
class Pty : public QObject {
 public:
  struct Launch {
    QStringList command;
    QString folder;
    QProcessEnvironment environment;
  };
  struct Hooks {
    std::function<void(std::string_view output)> heard;
    std::function<void(const QString& how)> ended;  // which follows its name
  };

  explicit Pty(Hooks hooks);
  ~Pty() override { hang_up(); }

  void start(const Launch& launch, int rows, int columns);
  // As closing a terminal's window does, and for all that the program has started.
  void hang_up();
  [[nodiscard]] bool is_running() const { return child_ != nullptr; }
  void write(std::string_view bytes);
  void resize(int rows, int columns) const;

 private:
  bool read_some();
  void write_some();
  void finish(const QString& how);

  Hooks hooks_;
  Descriptor master_;
  QProcess* child_ = nullptr;
  qint64 session_ = 0;
  QSocketNotifier readable_{QSocketNotifier::Read};
  QSocketNotifier writable_{QSocketNotifier::Write};
  std::string unsent_;
};

}  // namespace magnetar::editor
