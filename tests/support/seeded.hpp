#pragma once

#include <cstdint>
#include <cstdlib>
#include <random>
#include <ranges>
#include <sstream>
#include <vector>

namespace magnetar::testing {

// Random numbers that are the same in every run.
inline std::mt19937_64 seeded(std::uint64_t seed) { return std::mt19937_64(seed); }

// Those, unless MAGNETAR_SEEDS="FIRST COUNT" names others.
inline std::vector<std::uint64_t> seeds_or(std::uint64_t first, std::uint64_t count) {
  if (const char* setting = std::getenv("MAGNETAR_SEEDS"))
    std::istringstream(setting) >> first >> count;
  return {std::from_range, std::views::iota(first, first + count)};
}

}  // namespace magnetar::testing
