#pragma once

#include <QJsonArray>
#include <set>

#include "editor/basics/signal.hpp"
#include "editor/code/clangd/compile_commands.hpp"
#include "editor/code/clangd/server_link.hpp"

namespace magnetar::editor {

class Desk;

// Keeps clangd running and up to date with the C++ files that are open, while the project is
// trusted. Files go by their full paths.
class Clangd : public QObject {
 public:
  Clangd(Desk& desk, QObject* parent);

  // `text` is called until the file is closed.
  void open(const QString& path, std::function<QString()> text);
  void note_edit(const QString& path);
  void close(const QString& path);
  // Asks about a file as it is now. The answer may never come.
  void ask(const QString& method, const QString& path, QJsonObject params,
           ServerLink::Answered answered);
  // Also after it has been given up on.
  void restart();

  [[nodiscard]] bool is_ready() const { return is_ready_; }
  // Why it is not ready, as a sentence.
  [[nodiscard]] const QString& excuse() const { return excuse_; }
  [[nodiscard]] const QProcess* child() const { return link_.child(); }

  Signal<> readiness_changed;
  // Those of a file as it is now.
  Signal<const QString&, const QJsonArray&> diagnosed;

 private:
  struct File {
    std::function<QString()> text;
    CompileCommands::Command command;
    int version = 0;  // of what it has been sent
    bool is_behind = false;
  };

  void start();
  void set_excuse(const QString& excuse);
  void follow_failure(const QString& why);
  void take(const QString& method, const QJsonObject& params);
  void send_command(const QString& path, const CompileCommands::Command& command);
  void send_open(const QString& path, const QString& text);
  void send_close(const QString& path);
  void introduce(const QString& path, File& file);
  void send_edits();
  void follow_build();

  Desk& desk_;
  ServerLink link_;
  std::map<QString, File> files_;
  std::set<QString> passing_;  // open in clangd alone, until it has learnt what they define
  QTimer after_edit_;
  QTimer retry_;
  QString excuse_;
  int last_version_ = 0;
  int failures_ = 0;  // since it last worked for a while
  std::chrono::steady_clock::time_point started_;
  bool is_ready_ = false;
  bool is_build_awaited_ = true;
};

// Empty if it names no file.
QString path_of_uri(const QJsonValue& uri);

}  // namespace magnetar::editor
