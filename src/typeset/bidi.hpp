#pragma once

// Unicode's bidirectional algorithm (UAX #9) for a paragraph without explicit embeddings, overrides
// or isolates. The marks U+200E, U+200F and U+061C do count.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace magnetar::typeset {

// For each character: 0 or 2 if it is read from left to right, and 1 if from right to left.
std::vector<std::uint8_t> bidi_levels(std::u32string_view paragraph);

// The indices of a line's pieces, which have these levels, from left to right.
std::vector<std::size_t> visual_order(std::span<const std::uint8_t> levels);

}  // namespace magnetar::typeset
