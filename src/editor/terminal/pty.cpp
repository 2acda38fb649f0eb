#include "editor/terminal/pty.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <QCoreApplication>
#include <QDir>
#include <QTimer>
#include <array>
#include <csignal>
#include <cstring>

namespace magnetar::editor {
namespace {

constexpr std::size_t most_unsent = 16 << 20;
constexpr int grace = 500;  // in ms, in which a shell saves its history

// A shell puts each job in a group of its own, and not every shell passes a hang-up on to them.
void hang_up_session(qint64 session) {
  for (const QString& name : QDir("/proc").entryList(QDir::Dirs)) {
    const pid_t id = name.toInt();
    if (id <= 0 || ::getsid(id) != session) continue;
    for (const int signal : {SIGHUP, SIGCONT}) ::kill(id, signal);
  }
}

}  // namespace

Pty::Pty(Hooks hooks) : hooks_(std::move(hooks)) {
  // One block at a turn, so that a flood leaves the editor its own.
  connect(&readable_, &QSocketNotifier::activated, this, &Pty::read_some);
  connect(&writable_, &QSocketNotifier::activated, this, &Pty::write_some);
}

void Pty::start(const Launch& launch, int rows, int columns) {
  hang_up();
  master_ = Descriptor(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
  std::array<char, 64> name{};
  const bool is_open = master_ && ::unlockpt(master_.number()) == 0 &&
                       ::ptsname_r(master_.number(), name.data(), name.size()) == 0;
  const Descriptor slave(is_open ? ::open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC) : -1);
  if (!slave) return finish(QString("cannot have a terminal: ") + std::strerror(errno));
  if (termios modes{}; ::tcgetattr(slave.number(), &modes) == 0) {
    modes.c_iflag |= IUTF8;
    ::tcsetattr(slave.number(), TCSANOW, &modes);
  }
  resize(rows, columns);
  readable_.setSocket(master_.number());
  writable_.setSocket(master_.number());
  readable_.setEnabled(true);

  child_ = new QProcess;
  child_->setWorkingDirectory(launch.folder);
  child_->setProcessEnvironment(launch.environment);
  child_->setProcessChannelMode(QProcess::ForwardedChannels);
  child_->setInputChannelMode(QProcess::ForwardedInputChannel);
  child_->setUnixProcessParameters(QProcess::UnixProcessFlag::ResetSignalHandlers |
                                   QProcess::UnixProcessFlag::CloseFileDescriptors);
  child_->setChildProcessModifier([terminal = slave.number()] {
    ::setsid();
    ::ioctl(terminal, TIOCSCTTY, 0);
    for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) ::dup2(terminal, number);
  });
  connect(child_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
    if (error == QProcess::FailedToStart) finish("cannot be started");
  });
  connect(child_, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
    // Its last words, but not all that a job which it has left may go on to say.
    for (int blocks = 0; blocks < 64 && read_some();) ++blocks;
    finish(status == QProcess::CrashExit ? "has been killed"
           : code == 0                   ? "has ended"
                                         : "has ended with status " + QString::number(code));
  });
  child_->start(launch.command[0], launch.command.mid(1));
  if (child_ != nullptr) session_ = child_->processId();
}

void Pty::finish(const QString& how) {
  hang_up();
  hooks_.ended(how);
}

void Pty::hang_up() {
  for (QSocketNotifier* notifier : {&readable_, &writable_}) notifier->setSocket(-1);
  unsent_.clear();
  if (session_ > 0) hang_up_session(std::exchange(session_, 0));
  master_ = Descriptor();
  QProcess* old = std::exchange(child_, nullptr);
  if (old == nullptr) return;
  old->disconnect(this);
  old->setParent(QCoreApplication::instance());
  if (old->state() == QProcess::NotRunning) return old->deleteLater();
  QTimer::singleShot(grace, old, &QProcess::kill);
  connect(old, &QProcess::finished, old, &QObject::deleteLater);
  connect(qApp, &QObject::destroyed, old, [old] {
    if (!old->waitForFinished(grace)) old->kill();
    old->waitForFinished();
  });
}

bool Pty::read_some() {
  std::array<char, 1 << 14> block;
  const ssize_t count = ::read(master_.number(), block.data(), block.size());
  if (count > 0) hooks_.heard({block.data(), static_cast<std::size_t>(count)});
  // Nobody has the other end any more.
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) readable_.setEnabled(false);
  return count > 0;
}

void Pty::write(std::string_view bytes) {
  // A program may ask the terminal questions without end, and read no answer.
  if (!is_running() || unsent_.size() > most_unsent) return;
  unsent_ += bytes;
  writable_.setEnabled(true);
}

void Pty::write_some() {
  const ssize_t count = ::write(master_.number(), unsent_.data(), unsent_.size());
  if (count > 0) unsent_.erase(0, count);
  if (count < 0 && errno != EAGAIN && errno != EINTR) unsent_.clear();
  writable_.setEnabled(!unsent_.empty());
}

void Pty::resize(int rows, int columns) const {
  const winsize size{static_cast<unsigned short>(rows), static_cast<unsigned short>(columns)};
  if (master_) ::ioctl(master_.number(), TIOCSWINSZ, &size);
}

}  // namespace magnetar::editor
