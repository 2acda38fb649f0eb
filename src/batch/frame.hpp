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
  std::byte* first;  // null unless they lie one after the other; then `each` is not filled in
  std::size_t stride;
  const Join::Spot* spots;
  bool is_scattered;  // so it has a spot for each lane, and not only for the first
  Mask present;
  const std::byte* ahead;  // the row of a later tile, as far as it has not been prefetched; or null
  std::byte* each[tile_length];

  [[nodiscard]] std::byte* at(std::size_t lane) const {
    return first != nullptr ? first + lane * stride : each[lane];
  }
  [[nodiscard]] Join::Spot spot(std::size_t lane) const {
    return is_scattered
               ? spots[lane]
               : Join::Spot{spots->index + static_cast<std::uint32_t>(lane), spots->member};
  }
};

// An instruction with its handler. For a field, `operand` is where its `Row` lies.
struct Step {
  void (*handler)();
  std::uint32_t operand;
  std::uint32_t mask;
  std::uint32_t other;
  std::uint32_t offset;
};

// These two are in handlers/.
Step link(const Instruction& instruction, const Kernel& kernel);
void execute(const Step* first, std::byte* frame);

template <class Visit>
void each_lane(Mask mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<std::size_t>(std::countr_zero(mask)));
}

}  // namespace magnetar::batch
