// Preloaded into a program, this times each wait for a mutex, whichever library it belongs to. At
// exit it writes a line for each to the file that MAGNETAR_LOCK_LOG names: the nanoseconds, and the
// thread's name. The first line has the count of all locks taken.

#include <dlfcn.h>
#include <pthread.h>
#include <sys/prctl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <span>

namespace {

struct Wait {
  long long nanoseconds = 0;
  std::array<char, 16> thread{};
};

std::array<Wait, 1 << 20> waits;
std::atomic<std::size_t> wait_count;
std::atomic<std::size_t> lock_count;

[[gnu::destructor]] void write_log() {
  const char* name = std::getenv("MAGNETAR_LOCK_LOG");
  std::FILE* log = name != nullptr && wait_count <= waits.size() ? std::fopen(name, "w") : nullptr;
  if (log == nullptr) return;
  std::fprintf(log, "%zu\n", lock_count.load());
  for (const Wait& wait : std::span(waits).first(std::min(wait_count.load(), waits.size())))
    std::fprintf(log, "%lld %s\n", wait.nanoseconds, wait.thread.data());
  std::fclose(log);
}

}  // namespace

extern "C" int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  lock_count.fetch_add(1, std::memory_order_relaxed);
  if (const int status = pthread_mutex_trylock(mutex); status != EBUSY) return status;
  static const auto lock =
      reinterpret_cast<decltype(&pthread_mutex_lock)>(dlsym(RTLD_NEXT, "pthread_mutex_lock"));
  const auto start = std::chrono::steady_clock::now();
  const int status = lock(mutex);
  const std::chrono::nanoseconds waited = std::chrono::steady_clock::now() - start;
  if (const std::size_t index = wait_count++; index < waits.size()) {
    waits[index].nanoseconds = waited.count();
    prctl(PR_GET_NAME, waits[index].thread.data());
  }
  return status;
}
