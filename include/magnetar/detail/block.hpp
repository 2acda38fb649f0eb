#pragma once

#include <cstddef>
#include <cstdint>

// The storage behind strings and containers. Copies share a block until one of them is changed.
// Freed blocks are kept for reuse, so a steady tick never reaches the system's allocator.
namespace magnetar::detail {

inline constexpr std::size_t largest_alignment = 64;

// Lies just before a block's data.
struct BlockHeader {
  std::uint32_t owners;
  std::uint16_t size_class;
  std::uint16_t data_offset;
  std::size_t capacity;  // in bytes
};

// Gives the data of a block with one owner and room for at least `bytes`.
void* allocate_block(std::size_t bytes, std::size_t alignment);
void free_block(void* data) noexcept;

inline BlockHeader& header_of(void* data) { return static_cast<BlockHeader*>(data)[-1]; }

}  // namespace magnetar::detail
