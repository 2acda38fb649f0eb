#include "batch/threads.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace magnetar::batch {
namespace {

// With fewer, waking a thread takes longer than the work.
constexpr std::size_t fewest_shared_chunks = 3;

// oneTBB prints a warning if it is asked for more threads than there are cores.
tbb::task_arena& arena_of(std::size_t threads) {
  static std::mutex mutex;
  static std::map<int, tbb::task_arena> arenas;
  static const int cores = tbb::info::default_concurrency();
  const int count = static_cast<int>(std::min(threads, static_cast<std::size_t>(cores)));
  const std::scoped_lock lock(mutex);
  return arenas.try_emplace(count, count).first->second;
}

}  // namespace

void share_out(std::size_t count, std::size_t threads,
               void (*work)(const void* data, std::size_t first, std::size_t end),
               const void* data) {
  if (threads <= 1 || count < fewest_shared_chunks) return work(data, 0, count);
  // That sanitizer cannot see how oneTBB hands work over, and would take all of it for races.
  if constexpr (__has_feature(thread_sanitizer)) {
    std::vector<std::jthread> helpers;
    for (std::size_t i = 0; i < threads; ++i) {
      const std::size_t first = count * i / threads;
      const std::size_t end = count * (i + 1) / threads;
      if (first != end) helpers.emplace_back(work, data, first, end);
    }
    return;
  }
  arena_of(threads).execute([&] {
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(0, count),
        [&](tbb::blocked_range<std::size_t> range) { work(data, range.begin(), range.end()); });
  });
}

}  // namespace magnetar::batch
