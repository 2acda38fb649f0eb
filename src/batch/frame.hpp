#pragma once

// What handlers see of a running kernel. Its frame is laid out as: a `FrameHeader`, uniforms and
// masks, a `Row` for each source and call, slots, and the records of calls.

#include <cstddef>
#include <cstdint>

#include "batch/join.hpp"
#include "batch/kernel.hpp"

namespace magnetar::batch {

inline constexpr Mask every_lane = ~Mask{0};
inline constexpr std::size_t slot_size = tile_length * sizeof(Scalar);
inline constexpr std::size_t frame_alignment = 64;

struct FrameHeader {
  Mask active;  // the lanes that hold an entity, which are the first
  const Kernel* kernel;
  const Join* join;
};

// Where one source's instances lie, for the running tile. Every lane can be read, active or not.
struct Row {
  // Null unless they lie one after the other in a page of `pool`. Then `each` is not filled in.
  std::byte* first;
  std::size_t stride;
  const detail::PoolView* pool;
  Join::Spot start;
  const Join::Spot* spots;  // one for each lane, or null if they count on from `start`
  Mask present;
  const std::byte* ahead;  // the row of a later tile, as far as it has not been prefetched; or null
  std::byte* each[tile_length];

  [[nodiscard]] std::byte* at(std::size_t lane) const {
    return first != nullptr ? first + lane * stride : each[lane];
  }
  [[nodiscard]] Join::Spot spot(std::size_t lane) const {
    return spots != nullptr
               ? spots[lane]
               : Join::Spot{start.index + static_cast<std::uint32_t>(lane), start.member};
  }
};

// An instruction with its handler. For a field, `operand` is where its `Row` lies.
struct Step {
  void (*handler)();
  std::uint32_t operand;
  std::uint32_t mask;
  std::uint32_t other;
  std::uint32_t offset;
  // Of an `update`, which has its uniform at `mask`, and subtracts unless `other` is 0.
  std::uint32_t from_row = 0;
  std::uint32_t from_offset = 0;
};

// These two are in handlers/.
Step link(const Instruction& instruction, const Kernel& kernel);
void execute(const Step* first, std::byte* frame);

template <class Visit>
void each_lane(Mask mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<std::size_t>(std::countr_zero(mask)));
}

}  // namespace magnetar::batch
