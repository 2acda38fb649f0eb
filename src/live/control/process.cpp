#include "live/control/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <vector>

#include "core/spawn.hpp"
#include "live/system/failure.hpp"
#include "live/system/inheritance.hpp"
#include "live/system/session.hpp"

namespace magnetar::live {
namespace {

constexpr long pidfd_open_call = 434;  // which the oldest headers that we support lack

// The system signals the owner of a pipe when its far end closes. `PR_SET_PDEATHSIG` would fire as
// soon as the launching thread ended.
void become(const void* data) {
  const auto* arguments = static_cast<char* const*>(data);
  if (::fcntl(inherited::lifeline, F_SETOWN, -::getpid()) == 0 &&
      ::fcntl(inherited::lifeline, F_SETSIG, SIGKILL) == 0 &&
      ::fcntl(inherited::lifeline, F_SETFL, O_ASYNC) == 0) {
    ::execvp(arguments[0], arguments);
  }
}

}  // namespace

std::expected<std::unique_ptr<Process>, std::string> Process::launch(
    std::span<const std::string> command, int socket, int memory) {
  if (command.empty()) return std::unexpected("there is no command to run");
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  const Descriptor nothing(::open("/dev/null", O_RDWR | O_CLOEXEC));
  int ends[2];
  if (!nothing || ::pipe2(ends, O_CLOEXEC) != 0) return cannot("make a pipe");
  const Descriptor theirs(ends[0]);
  Descriptor ours(ends[1]);
  // If this process's standard error is closed, its number may be one of the link's by now.
  const int output = ::fcntl(STDERR_FILENO, F_GETFD) == 0 ? STDERR_FILENO : nothing.number();

  std::array<int, inherited::count> descriptors{nothing.number(), output, output,
                                                socket,           memory, theirs.number()};
  const auto [id, error] = spawn(descriptors, become, static_cast<const void*>(arguments.data()));
  std::unique_ptr<Process> process(id > 0 ? new Process(id, std::move(ours)) : nullptr);
  if (error != 0) return cannot(fmt::format("run '{}'", command[0]), error);
  return process;
}

Process::Process(pid_t id, Descriptor lifeline)
    : id_(id),
      lifeline_(std::move(lifeline)),
      handle_(static_cast<int>(::syscall(pidfd_open_call, id, 0))) {}

Process::~Process() {
  kill();
  while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::optional<Process::Ending> Process::ending() const {
  siginfo_t info{};
  // It fails if the program that holds the controller reaps its children by itself.
  if (::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0)
    return Ending();
  if (info.si_pid == 0 || info.si_code == CLD_TRAPPED) return std::nullopt;
  return info.si_code == CLD_EXITED ? Ending{.status = info.si_status}
                                    : Ending{.signal = info.si_status};
}

bool Process::is_traced() const {
  const Descriptor file(::open(fmt::format("/proc/{}/status", id_).c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 1024> text{};
  if (::read(file.number(), text.data(), text.size() - 1) <= 0) return false;
  const std::string_view status = text.data();
  return status.contains("TracerPid:\t") && !status.contains("TracerPid:\t0");
}

void Process::kill() {
  if (std::exchange(is_killed_, true)) return;
  // Under the thread sanitizer `vfork` does not wait, so there may be no group yet.
  ::kill(id_, SIGKILL);
  ::kill(-id_, SIGKILL);
  kill_session(id_);
}

}  // namespace magnetar::live
