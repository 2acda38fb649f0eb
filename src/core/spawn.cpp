#include "core/spawn.hpp"

#include <fcntl.h>
#include <linux/close_range.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace magnetar {
namespace {

struct Launch {
  std::span<int> descriptors;
  void (*run)(const void*);
  const void* data;
  volatile int error = 0;
};

[[noreturn, gnu::noinline, gnu::no_sanitize_address]] void become(Launch& launch) {
  struct sigaction by_default{};
  for (int number = 1; number < NSIG; ++number) ::sigaction(number, &by_default, nullptr);
  bool is_ready = ::setsid() >= 0;
  const int count = static_cast<int>(launch.descriptors.size());
  // Out of the way first, since one may have the number that another is to get.
  for (int& number : launch.descriptors) number = ::fcntl(number, F_DUPFD_CLOEXEC, count);
  for (int number = 0; number < count; ++number)
    is_ready = is_ready && ::dup2(launch.descriptors[number], number) >= 0;
  if (is_ready) {
    // For descriptors that libraries opened without O_CLOEXEC. Older kernels do without.
    ::syscall(SYS_close_range, count, ~0U, CLOSE_RANGE_CLOEXEC);
    ::sigprocmask(SIG_SETMASK, &by_default.sa_mask, nullptr);
    launch.run(launch.data);
  }
  launch.error = errno;
  ::_exit(127);
}

}  // namespace

// `fork` would make every page copy-on-write and so stall a tick, and the `posix_spawn` of the
// oldest glibc that we support cannot even set the folder.
Spawned spawn(std::span<int> descriptors, void (*run)(const void* data), const void* data) {
  Launch launch{descriptors, run, data};
  sigset_t all;
  sigset_t before;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t child = ::vfork();  // NOLINT(bugprone-unsafe-functions): it only waits for `exec`
  if (child == 0) become(launch);
  if (child < 0) launch.error = errno;
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return {child, launch.error};
}

}  // namespace magnetar
