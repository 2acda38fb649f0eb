#pragma once

#include <cstddef>

namespace magnetar::batch {

// Has each of `count` chunks done once, in ranges, on at most so many threads, the caller's
// included.
void share_out(std::size_t count, std::size_t threads,
               void (*work)(const void* data, std::size_t first, std::size_t end),
               const void* data);

template <class Work>
void share_out(std::size_t count, std::size_t threads, const Work& work) {
  const auto call = [](const void* data, std::size_t first, std::size_t end) {
    (*static_cast<const Work*>(data))(first, end);
  };
  share_out(count, threads, call, &work);
}

}  // namespace magnetar::batch
