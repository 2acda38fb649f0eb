#pragma once

#include <cstdint>

// CMake is not told of this header, and has to find that native code needs it.
namespace almanac {

inline std::int64_t counter = 0;

}  // namespace almanac
