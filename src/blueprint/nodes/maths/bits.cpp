#include "blueprint/nodes/maths/bits.hpp"

#include <fmt/format.h>

#include <bit>
#include <stdexcept>

namespace magnetar::nodes {
namespace {

std::int64_t bit_at(std::int64_t index) {
  if (index < 0 || index > 63) {
    throw std::out_of_range(fmt::format("there is no bit {}: an int has bits 0 to 63", index));
  }
  return std::int64_t{1} << index;
}

}  // namespace

bool get_bit(std::int64_t value, std::int64_t index) { return (value & bit_at(index)) != 0; }

std::int64_t set_bit(std::int64_t value, std::int64_t index, bool on) {
  return on ? value | bit_at(index) : value & ~bit_at(index);
}

std::int64_t toggle_bit(std::int64_t value, std::int64_t index) { return value ^ bit_at(index); }

std::int64_t next_power_of_two(std::int64_t value) {
  if (value > bit_at(62)) {
    throw std::out_of_range(
        fmt::format("the power of two after {} is too large for an int", value));
  }
  return value < 1 ? 1
                   : static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(value)));
}

}  // namespace magnetar::nodes
