#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "magnetar/detail/arithmetic.hpp"

namespace magnetar::maths {

// Divides by a number known in advance with a multiplication, giving what `divide` and `modulo`
// give. The method is Granlund and Montgomery's (1994), for signed division rounded towards zero.
class Divisor {
 public:
  explicit constexpr Divisor(Int divisor)
      : divisor_(divisor), shift_(std::bit_width(bits(divisor) - 1) - 1) {
    assert(divisor >= 2);
    const __uint128_t scaled = __uint128_t{1} << (64 + shift_);
    multiplier_ = wrap(static_cast<std::uint64_t>(scaled / bits(divisor) + 1));
  }

  [[nodiscard]] constexpr Int divide(Int a) const {
    const auto high = static_cast<Int>(static_cast<__int128_t>(multiplier_) * a >> 64);
    return (add(a, high) >> shift_) - (a >> 63);
  }
  [[nodiscard]] constexpr Int modulo(Int a) const { return a - divide(a) * divisor_; }

  // Quicker, for a divisor that is a power of two.
  [[nodiscard]] constexpr Int shift(Int a) const { return (a + bias(a)) >> 1 >> shift_; }
  [[nodiscard]] constexpr Int mask(Int a) const { return a - ((a + bias(a)) & -divisor_); }

 private:
  [[nodiscard]] constexpr Int bias(Int a) const { return (a >> 63) & (divisor_ - 1); }

  Int divisor_;
  Int shift_;
  Int multiplier_ = 0;
};

}  // namespace magnetar::maths
