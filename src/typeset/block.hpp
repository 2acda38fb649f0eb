#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "magnetar/vectors.hpp"
#include "typeset/faces.hpp"

namespace magnetar::typeset {

// Of one text. The rest is left out.
inline constexpr std::size_t most_bytes = 1 << 16;

// Text that has been shaped and broken into lines. It is measured in ems, without hinting, so that
// it breaks at the same places in a window of any size.
struct Block {
  struct Glyph {
    Vec2 position;  // right and down from the left end of its baseline
    std::uint32_t index = 0;
    bool is_fallback = false;
  };
  struct Line {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float width = 0;
  };

  std::vector<Glyph> glyphs;  // each line's from left to right
  std::vector<Line> lines;
};

// The width may be infinite. A byte that is not UTF-8 counts as U+FFFD.
Block shape(std::string_view text, const Typeface& typeface, float width);

}  // namespace magnetar::typeset
