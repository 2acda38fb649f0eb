#pragma once

// The memory that both ends map: a board of fixed fields, and then a heap that the game fills with
// frames and their resources. Only the pages that are in use take room.

#include <array>
#include <atomic>
#include <cstdint>
#include <expected>
#include <memory>
#include <string>

#include "core/descriptor.hpp"
#include "live/shared/black_box.hpp"

namespace magnetar::live {

// Bytes of the heap.
struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

struct Board {
  static constexpr std::uint64_t intact = 0x4452'414F'4252'544D;
  static constexpr std::uint32_t is_new = 4;

  std::atomic<std::uint64_t> mark;
  std::uint64_t memory_cap;
  // It keeps changing for as long as the game has not hung.
  std::atomic<std::uint64_t> pulse;
  std::atomic<std::int32_t> game_thread;

  // Each end has one slot to itself, and trades it for the spare, so neither ever waits.
  std::atomic<std::uint32_t> spare_slot;  // plus `is_new` if the game has filled it
  std::array<Extent, 3> slots;
  static constexpr std::uint32_t games_first_slot = 1;
  static constexpr std::uint32_t controllers_first_slot = 2;

  BlackBox black_box;
};

class SharedMemory {
 public:
  static constexpr std::size_t heap_start = 1 << 17;
  static constexpr std::size_t heap_size = std::size_t{4} << 30;

  // A file whose size is sealed: if it could shrink, to read it could raise SIGBUS.
  static std::expected<Descriptor, std::string> create();
  static bool is_sealed(int file);
  static std::expected<SharedMemory, std::string> map(int file);

  [[nodiscard]] Board& board() const { return *reinterpret_cast<Board*>(start_.get()); }
  [[nodiscard]] char* heap() const { return start_.get() + heap_start; }

 private:
  struct Unmap {
    void operator()(char* start) const;
  };

  std::unique_ptr<char, Unmap> start_;
};

}  // namespace magnetar::live
