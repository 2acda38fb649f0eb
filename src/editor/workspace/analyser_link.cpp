#include "editor/workspace/analyser_link.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <QCoreApplication>
#include <QTimer>
#include <csignal>
#include <cstring>

#include "editor/basics/text.hpp"
#include "live/wire/stream.hpp"

namespace magnetar::editor {

void AnalyserLink::start(std::vector<std::string> command) {
  dismiss();
  command_ = std::move(command);
  is_wanted_ = true;
  send();
}

void AnalyserLink::ask() {
  if (!std::exchange(is_wanted_, true)) QTimer::singleShot(0, this, &AnalyserLink::send);
}

// The group has the compilers that it has started.
void AnalyserLink::dismiss() {
  is_awaited_ = false;
  unread_.clear();
  complaints_.clear();
  if (child_ == nullptr) return;
  QProcess* old = std::exchange(child_, nullptr);
  old->disconnect(this);
  if (old->state() == QProcess::NotRunning) return old->deleteLater();
  if (old->processId() > 0) ::kill(-static_cast<pid_t>(old->processId()), SIGKILL);
  old->kill();
  connect(old, &QProcess::finished, old, &QObject::deleteLater);
  connect(qApp, &QObject::destroyed, old, [old] { old->waitForFinished(); });
}

void AnalyserLink::send() {
  if (!is_wanted_ || is_awaited_) return;
  if (child_ == nullptr) {
    child_ = new QProcess;
    child_->setChildProcessModifier([] {
      ::setpgid(0, 0);
      ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
    connect(child_, &QProcess::readyReadStandardOutput, this, &AnalyserLink::receive);
    connect(child_, &QProcess::readyReadStandardError, this,
            [this] { complaints_ = (complaints_ + child_->readAllStandardError()).right(400); });
    connect(child_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
      if (error == QProcess::FailedToStart) fail(child_->errorString().toStdString());
    });
    connect(child_, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
      const std::string cause = status == QProcess::CrashExit ? strsignal(code) : "it has exited";
      const std::string said = complaints_.trimmed().toStdString();
      fail(said.empty() ? cause : cause + ": " + said);
    });
    QStringList words;
    for (const std::string& word : command_) words << qt(word);
    child_->start(words[0], words.mid(1));
    if (child_ == nullptr) return;
  }
  is_wanted_ = false;
  is_awaited_ = true;
  const std::string bytes = live::encode(hooks_.inquiry());
  const auto size = static_cast<std::uint32_t>(bytes.size());
  child_->write(reinterpret_cast<const char*>(&size), sizeof size);
  child_->write(bytes.data(), size);
}

void AnalyserLink::receive() {
  unread_ += child_->readAllStandardOutput();
  for (std::uint32_t size = 0; std::cmp_greater_equal(unread_.size(), sizeof size);) {
    std::memcpy(&size, unread_.constData(), sizeof size);
    if (size > live::largest_message) return fail("its answer is too large");
    if (unread_.size() - sizeof size < size) return;
    auto analysis = live::decode_analysis({unread_.constData() + sizeof size, size});
    if (!analysis) return fail("its answer makes no sense: " + analysis.error());
    unread_.remove(0, qsizetype{sizeof size} + size);
    is_awaited_ = analysis->is_provisional;
    hooks_.answered(std::move(*analysis));
    send();
  }
}

void AnalyserLink::fail(const std::string& why) {
  // What has changed since the fatal inquiry may have mended it.
  const bool tries_again = is_awaited_ && is_wanted_;
  dismiss();
  is_wanted_ = false;
  hooks_.failed(why);
  if (tries_again) ask();
}

}  // namespace magnetar::editor
