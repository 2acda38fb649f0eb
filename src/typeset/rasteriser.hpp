#pragma once

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftstroke.h>

#include <cstdint>

#include "typeset/faces.hpp"

namespace magnetar::typeset {

// Sizes and positions are rounded to this part of a pixel.
inline constexpr int steps_per_pixel = 4;

// All that decides a glyph's pixels. Lengths are in those steps.
struct GlyphKey {
  std::uint32_t face = 0;
  std::uint32_t index = 0;
  std::uint16_t size = 0;
  std::uint16_t outline = 0;     // by which it is grown all round
  std::uint16_t shift = 0;       // to the right
  std::uint16_t thickening = 0;  // of its upright strokes

  bool operator==(const GlyphKey&) const = default;
};

// Rows of coverage, from the top.
struct Bitmap {
  int left = 0;  // of its top left pixel, right and down from the glyph's origin
  int top = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::ptrdiff_t pitch = 0;
  const std::uint8_t* pixels = nullptr;
};

class Rasteriser {
 public:
  explicit Rasteriser(FT_Library library);

  // Good until the next call. It is empty for a glyph that is blank, damaged or absurdly large.
  Bitmap draw(const Face& face, const GlyphKey& key);

 private:
  bool load(const Face& face, const GlyphKey& key);

  Owned<FT_StrokerRec_, FT_Stroker_Done> stroker_;
  Owned<FT_GlyphRec, FT_Done_Glyph> glyph_;
};

}  // namespace magnetar::typeset
