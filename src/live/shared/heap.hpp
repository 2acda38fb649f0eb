#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "live/shared/memory.hpp"

namespace magnetar::live {

// Hands out whole pages of the shared heap. Its books are in the game's own memory.
class Heap {
 public:
  // The pages go back to the system when the last holder lets go, which must be before the heap
  // ends.
  using Block = std::shared_ptr<const Extent>;

  explicit Heap(char* start) : start_(start) {}
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  // Null if there is no room.
  Block allocate(std::size_t size);
  [[nodiscard]] char* bytes_of(const Block& block) const { return start_ + block->offset; }
  // From now on, a block that is let go keeps its pages and their bytes.
  void keep_pages() { keeps_pages_ = true; }

 private:
  void release(Extent extent);

  char* start_;
  bool keeps_pages_ = false;
  std::map<std::uint64_t, std::uint64_t> gaps_{{0, SharedMemory::heap_size}};  // offset to size
};

}  // namespace magnetar::live
