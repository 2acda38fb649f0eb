#pragma once

#include <cstdint>
#include <random>

namespace magnetar::testing {

// Random numbers that are the same in every run.
inline std::mt19937_64 seeded(std::uint64_t seed) { return std::mt19937_64(seed); }

}  // namespace magnetar::testing
