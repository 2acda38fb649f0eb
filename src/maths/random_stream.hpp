#pragma once

#include <cstdint>

namespace magnetar::maths {

// Draws from a state that lies elsewhere. The generator is SplitMix64 (Steele, Lea and Flood,
// 2014), for which every state is a good one. What it gives is part of a game's results, so no
// distribution here is left to the standard library.
class RandomStream {
 public:
  explicit RandomStream(std::uint64_t& state) : state_(state) {}

  std::uint64_t bits() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t mixed = (state_ ^ state_ >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }

  // From 0 to `last`, each exactly as likely as any other, by Lemire's method (2019).
  std::uint64_t up_to(std::uint64_t last) {
    if (last == UINT64_MAX) return bits();
    const std::uint64_t count = last + 1;
    while (true) {
      const __uint128_t product = __uint128_t{bits()} * count;
      const auto low = static_cast<std::uint64_t>(product);
      if (low >= count || low >= -count % count) return static_cast<std::uint64_t>(product >> 64);
    }
  }

  // From 0 up to `count`, which is left out and must be positive.
  std::int64_t index(std::int64_t count) {
    return static_cast<std::int64_t>(up_to(static_cast<std::uint64_t>(count - 1)));
  }

  // From 0 up to 1, which is left out.
  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

 private:
  std::uint64_t& state_;
};

}  // namespace magnetar::maths
