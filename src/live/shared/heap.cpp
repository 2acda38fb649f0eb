#include "live/shared/heap.hpp"

#include <sys/mman.h>

#include <algorithm>

namespace magnetar::live {

Heap::Block Heap::allocate(std::size_t size) {
  constexpr std::size_t page = 4096;
  size = (size + page - 1) / page * page;
  const auto gap = std::ranges::find_if(gaps_, [&](const auto& at) { return at.second >= size; });
  if (gap == gaps_.end()) return nullptr;
  const auto [offset, room] = *gap;
  gaps_.erase(gap);
  if (room > size) gaps_.emplace(offset + size, room - size);
  return {new Extent{offset, size}, [this](const Extent* extent) {
            release(*extent);
            delete extent;
          }};
}

void Heap::release(Extent extent) {
  if (!keeps_pages_) ::madvise(start_ + extent.offset, extent.size, MADV_REMOVE);
  if (const auto after = gaps_.extract(extent.offset + extent.size)) extent.size += after.mapped();
  const auto gap = gaps_.emplace(extent.offset, extent.size).first;
  if (gap == gaps_.begin()) return;
  if (auto& [offset, size] = *std::prev(gap); offset + size == extent.offset) {
    size += extent.size;
    gaps_.erase(gap);
  }
}

}  // namespace magnetar::live
