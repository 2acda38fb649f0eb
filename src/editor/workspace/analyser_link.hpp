#pragma once

#include <QByteArray>
#include <QProcess>
#include <functional>
#include <string>
#include <vector>

#include "live/analysis.hpp"

namespace magnetar::editor {

// Keeps `magnetar analyse` running, with one inquiry under way at most. Nothing here waits.
class AnalyserLink : public QObject {
 public:
  struct Hooks {
    std::function<live::Inquiry()> inquiry;  // as things are now
    std::function<void(live::Analysis)> answered;
    std::function<void(const std::string& why)> failed;
  };

  explicit AnalyserLink(Hooks hooks) : hooks_(std::move(hooks)) {}
  ~AnalyserLink() override { dismiss(); }

  // With a new child, which reads the settings and builds the C++ anew.
  void start(std::vector<std::string> command);
  // Calls come together into one inquiry. After a failure, it starts a new child.
  void ask();
  [[nodiscard]] bool is_settled() const { return !is_wanted_ && !is_awaited_; }

 private:
  void send();
  void receive();
  void fail(const std::string& why);
  void dismiss();

  Hooks hooks_;
  std::vector<std::string> command_;
  QProcess* child_ = nullptr;
  QByteArray unread_;
  QByteArray complaints_;  // the end of its standard error
  bool is_wanted_ = false;
  bool is_awaited_ = false;
};

}  // namespace magnetar::editor
