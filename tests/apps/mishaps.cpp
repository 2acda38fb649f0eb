#include "apps/mishaps.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "core/files.hpp"
#include "support/paths.hpp"

namespace magnetar::testing {
namespace {

constexpr int at_system_call = SIGTRAP | 0x80;

constexpr std::array writes{SYS_write, SYS_pwrite64, SYS_writev, SYS_sendfile};
constexpr std::array namings{SYS_rename, SYS_renameat, SYS_renameat2, SYS_link,
                             SYS_linkat, SYS_mkdir,    SYS_mkdirat,   SYS_fsync};
constexpr std::array removals{SYS_unlink, SYS_unlinkat, SYS_rmdir};

bool is_among(const auto& calls, const user_regs_struct& call) {
  return std::ranges::contains(calls, static_cast<int>(call.orig_rax));
}

bool writes_to_file(pid_t thread, const user_regs_struct& call) {
  std::error_code ignored;
  return is_among(writes, call) && call.rdi > STDERR_FILENO &&
         std::filesystem::is_regular_file(fmt::format("/proc/{}/fd/{}", thread, call.rdi), ignored);
}

bool needs_room(pid_t thread, const user_regs_struct& call) {
  return writes_to_file(thread, call) || is_among(namings, call) ||
         (call.orig_rax == SYS_openat && (call.rdx & O_CREAT) != 0);
}

struct Tracer {
  void meet_call(pid_t thread) {
    user_regs_struct call{};
    // The kernel presets this result on the way in, which tells that from the way out.
    if (::ptrace(PTRACE_GETREGS, thread, 0, &call) != 0 || call.rax != -ENOSYS * 1ULL) return;
    const bool counts =
        needs_room(thread, call) || (mishap == Mishap::killed && is_among(removals, call));
    if (aftermath.has_happened ? !writes_to_file(thread, call) : !counts || calls_left-- > 0)
      return;
    aftermath.has_happened = true;
    call.orig_rax = -1ULL;
    call.rax = -ENOSPC * 1ULL;
    ::ptrace(PTRACE_SETREGS, thread, 0, &call);
    if (mishap == Mishap::killed) ::kill(child, SIGKILL);
  }

  void follow() {
    ::ptrace(PTRACE_SETOPTIONS, child, 0,
             PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL);
    ::ptrace(PTRACE_SYSCALL, child, 0, 0);
    int status = 0;
    for (pid_t thread = 0; thread != child || WIFSTOPPED(status);) {
      thread = ::waitpid(-child, &status, __WALL);
      if (thread < 0 || !WIFSTOPPED(status)) continue;
      const int signal = WSTOPSIG(status);
      if (signal == at_system_call) meet_call(thread);
      const bool is_tracing = signal == at_system_call || signal == SIGTRAP || signal == SIGSTOP;
      ::ptrace(PTRACE_SYSCALL, thread, 0, is_tracing ? 0L : long{signal});
    }
    aftermath.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }

  Mishap mishap;
  int calls_left;
  pid_t child;
  Aftermath aftermath;
};

}  // namespace

std::optional<Aftermath> suffer(Mishap mishap, int at_call, const std::function<int()>& work) {
  const int errors = ::memfd_create("errors", 0);
  const pid_t child = ::fork();
  if (child == 0) {
    ::setpgid(0, 0);
    ::dup2(::open("/dev/null", O_WRONLY), STDOUT_FILENO);
    ::dup2(errors, STDERR_FILENO);
    if (::ptrace(PTRACE_TRACEME, 0, 0, 0) != 0) ::_exit(1);
    std::raise(SIGSTOP);
    ::_exit(work());
  }
  Tracer tracer{mishap, at_call, child};
  int status = 0;
  const bool is_traced = child > 0 && ::waitpid(child, &status, 0) == child && WIFSTOPPED(status);
  if (is_traced) tracer.follow();
  tracer.aftermath.said = read_bytes(fmt::format("/proc/self/fd/{}", errors)).value_or("");
  ::close(errors);
  return is_traced ? std::optional(tracer.aftermath) : std::nullopt;
}

std::function<int()> command_in(const std::filesystem::path& folder,
                                std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), MAGNETAR_COMMAND);
  return [=] mutable {
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& one) { return one.data(); });
    // The search for leaks would have to trace the process too.
    std::string setting = "ASAN_OPTIONS=detect_leaks=0";
    const std::array<char*, 2> environment{setting.data()};
    std::filesystem::current_path(folder);
    return ::execve(words[0], words.data(), environment.data());
  };
}

}  // namespace magnetar::testing
