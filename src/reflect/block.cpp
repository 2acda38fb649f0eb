#include "magnetar/detail/block.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <utility>

namespace magnetar::detail {
namespace {

constexpr std::align_val_t block_alignment{largest_alignment};
constexpr int smallest_class = 6;

// A sanitizer cannot see the misuse of a block that we keep.
constexpr std::size_t most_bytes_kept = __has_feature(address_sanitizer) ? 0 : 64 << 20;

struct FreeBlock {
  FreeBlock* next;
};

// Trivial, so that it can still be used while a thread's other objects end.
struct FreeLists {
  std::array<FreeBlock*, 64> by_class;
  std::size_t bytes;
  bool is_in_use;
};
constinit thread_local FreeLists free_lists{};

struct ReleaseAtThreadExit {
  ~ReleaseAtThreadExit() {
    for (FreeBlock*& list : free_lists.by_class) {
      while (list != nullptr) ::operator delete(std::exchange(list, list->next), block_alignment);
    }
    free_lists.bytes = most_bytes_kept;  // keeps nothing from here on
  }
};

void release_at_thread_exit() { static thread_local const ReleaseAtThreadExit release; }

}  // namespace

void* allocate_block(std::size_t bytes, std::size_t alignment) {
  const std::size_t offset = std::max(sizeof(BlockHeader), alignment);
  const int size_class = std::max<int>(smallest_class, std::bit_width(bytes + offset - 1));
  const std::size_t block_size = std::size_t{1} << size_class;
  void* block = nullptr;
  if (FreeBlock*& list = free_lists.by_class[size_class]; list != nullptr) {
    block = std::exchange(list, list->next);
    free_lists.bytes -= block_size;
  } else {
    block = ::operator new(block_size, block_alignment);
  }
  void* data = static_cast<std::byte*>(block) + offset;
  header_of(data) = {1, static_cast<std::uint16_t>(size_class), static_cast<std::uint16_t>(offset),
                     block_size - offset};
  return data;
}

void free_block(void* data) noexcept {
  const BlockHeader header = header_of(data);
  void* block = static_cast<std::byte*>(data) - header.data_offset;
  const std::size_t block_size = std::size_t{1} << header.size_class;
  if (free_lists.bytes + block_size > most_bytes_kept) {
    ::operator delete(block, block_alignment);
    return;
  }
  if (!std::exchange(free_lists.is_in_use, true)) release_at_thread_exit();
  FreeBlock*& list = free_lists.by_class[header.size_class];
  list = new (block) FreeBlock{list};
  free_lists.bytes += block_size;
}

}  // namespace magnetar::detail
