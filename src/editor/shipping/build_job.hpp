#pragma once

#include <QObject>
#include <QPointer>
#include <QProcess>
#include <filesystem>
#include <vector>

#include "editor/workspace/workspace.hpp"

namespace magnetar::editor {

// Runs `magnetar build`, and then the game that it has made. Nothing here waits.
class BuildJob : public QObject {
 public:
  enum class State : std::uint8_t { idle, building, cancelling, cancelled, failed, built };

  // Of the log. One with no diagnostic is just what a child has said.
  struct Line {
    std::string text;
    std::optional<Diagnostic> diagnostic;
  };

  BuildJob(Workspace& workspace, QObject* parent);
  ~BuildJob() override;

  // It saves all first.
  void start(const std::filesystem::path& folder, bool is_server);
  void cancel();
  // In place of the one that it started before.
  void run_game();

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool is_busy() const {
    return state_ == State::building || state_ == State::cancelling;
  }
  [[nodiscard]] const std::string& doing() const { return doing_; }
  [[nodiscard]] double share() const { return share_; }
  [[nodiscard]] const std::vector<Line>& log() const { return log_; }
  // Once it is built.
  [[nodiscard]] const std::filesystem::path& program() const { return program_; }

  Signal<> changed;  // in any way
  Signal<> state_changed;

 private:
  void launch(QProcess* child, const std::vector<std::string>& words);
  void take_report(const std::string& line);
  void note(Line line);
  void note_error(std::string message, std::string hint = {});
  void become(State state);

  Workspace& workspace_;
  QPointer<QProcess> builder_;
  QPointer<QProcess> game_;
  State state_ = State::idle;
  std::string doing_;
  double share_ = 0;
  std::vector<Line> log_;
  std::filesystem::path folder_;
  std::filesystem::path program_;
};

}  // namespace magnetar::editor
