#pragma once

#include <cstddef>
#include <cstdint>

// One wrong number, or one loop too many, then gives an error and does not use up the memory.
namespace magnetar {

// In bytes: of an array's elements, and likewise of the keys or the values of a set or map.
inline constexpr std::size_t largest_array = std::size_t{1} << 30;
inline constexpr std::int64_t most_keys = std::int64_t{1} << 24;

// Throws `PastLimit` if an array that is so long would be larger than any may be.
void check_array_length(std::uint64_t length, std::size_t element_size);

}  // namespace magnetar
