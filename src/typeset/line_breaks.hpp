#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace magnetar::typeset {

// The characters from `start` up to `end`.
struct Stretch {
  std::size_t start = 0;
  std::size_t end = 0;

  bool operator==(const Stretch&) const = default;
};

// For each character, whether it starts what a reader takes for one, with its accents.
std::vector<bool> grapheme_starts(std::u32string_view text);

// Fills each line in turn. It breaks after spaces and dashes and between ideographs, and within a
// word only if that is too long for a line. The spaces at a break belong to neither line.
std::vector<Stretch> break_lines(std::u32string_view paragraph, std::span<const float> advances,
                                 float width);

}  // namespace magnetar::typeset
