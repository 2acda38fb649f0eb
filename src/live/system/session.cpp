#include "live/system/session.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <cstring>

#include "core/descriptor.hpp"

namespace magnetar::live {
namespace {

// Gives the sum of their ids. The dead are among them until they are reaped.
std::int64_t kill_members(pid_t leader) {
  const Descriptor folder(::open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  alignas(dirent64) std::array<char, 1 << 14> block;
  std::int64_t sum = 0;
  while (true) {
    const long size = ::syscall(SYS_getdents64, folder.number(), block.data(), block.size());
    if (size <= 0) return sum;
    for (long at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(block.data() + at);
      at += entry->d_reclen;
      pid_t id = 0;
      std::from_chars(entry->d_name, entry->d_name + std::strlen(entry->d_name), id);
      if (id > 0 && ::getsid(id) == leader && id != ::getpid() && ::kill(id, SIGKILL) == 0)
        sum += id;
    }
  }
}

}  // namespace

// One may start another just before it dies, so this goes on until a pass finds nothing new.
void kill_session(pid_t leader) {
  constexpr int most_passes = 8;
  std::int64_t before = 0;
  for (int pass = 0; pass < most_passes; ++pass) {
    const std::int64_t found = kill_members(leader);
    if (std::exchange(before, found) == found) return;
  }
}

pid_t this_thread_id() { return static_cast<pid_t>(::syscall(SYS_gettid)); }

bool signal_thread(pid_t process, pid_t thread, int signal) {
  return ::syscall(SYS_tgkill, process, thread, signal) == 0;
}

}  // namespace magnetar::live
