#include "typeset/rasteriser.hpp"

#include <freetype/ftoutln.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <new>
#include <span>

namespace magnetar::typeset {
namespace {

constexpr FT_Pos largest_side = 2000;  // in pixels

// FreeType counts in 64ths of a pixel.
FT_Pos from_steps(int steps) { return FT_Pos{steps} * 64 / steps_per_pixel; }

// Blending in linear light makes light letters look fat and dark ones thin. This takes back most of
// that, on the guess that the ink contrasts with what is behind it.
const std::array<std::uint8_t, 256>& weights_for(bool is_light) {
  static const auto tables = [] {
    std::array<std::array<std::uint8_t, 256>, 2> made{};
    for (std::size_t i = 0; i < 256; ++i) {
      made[1][i] =
          static_cast<std::uint8_t>(std::lround(255 * std::pow(static_cast<double>(i) / 255, 1.6)));
      made[0][255 - i] = static_cast<std::uint8_t>(255 - made[1][i]);
    }
    return made;
  }();
  return tables[is_light ? 1 : 0];
}

// FreeType replaces a glyph when it converts one.
bool convert(Owned<FT_GlyphRec, FT_Done_Glyph>& glyph, auto conversion) {
  FT_Glyph converted = glyph.get();
  if (conversion(&converted) != 0) return false;
  if (converted != glyph.get()) glyph.reset(converted);
  return true;
}

}  // namespace

Rasteriser::Rasteriser(FT_Library library) {
  FT_Stroker stroker = nullptr;
  if (FT_Stroker_New(library, &stroker) != 0) throw std::bad_alloc();
  stroker_.reset(stroker);
}

// Light hinting moves points only up and down, so it sharpens text and leaves its spacing alone.
bool Rasteriser::load(const Face& face, const GlyphKey& key) {
  FT_Face outlines = face.outlines.get();
  const FT_Pos size = from_steps(key.size);
  if (FT_Set_Char_Size(outlines, 0, size, 72, 72) != 0 ||
      FT_Load_Glyph(outlines, key.index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0 ||
      outlines->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
    return false;
  }
  FT_Outline& outline = outlines->glyph->outline;
  FT_BBox box{};
  FT_Outline_Get_CBox(&outline, &box);
  if (outline.n_points == 0 ||
      std::max({-box.xMin, box.xMax, -box.yMin, box.yMax}) > largest_side * 64) {
    return false;
  }
  if (key.is_thickened) {
    FT_Outline_EmboldenXY(&outline, std::lround(static_cast<float>(size) * thickening), 0);
  }
  FT_Outline_Translate(&outline, from_steps(key.shift), 0);
  FT_Glyph glyph = nullptr;
  if (FT_Get_Glyph(outlines->glyph, &glyph) != 0) return false;
  glyph_.reset(glyph);
  return true;
}

Bitmap Rasteriser::draw(const Face& face, const GlyphKey& key) {
  const auto grow = [&](FT_Glyph* glyph) {
    FT_Stroker_Set(stroker_.get(), from_steps(key.outline), FT_STROKER_LINECAP_ROUND,
                   FT_STROKER_LINEJOIN_ROUND, 0);
    return FT_Glyph_StrokeBorder(glyph, stroker_.get(), 0, 0);
  };
  const auto fill = [](FT_Glyph* glyph) {
    return FT_Glyph_To_Bitmap(glyph, FT_RENDER_MODE_NORMAL, nullptr, 0);
  };
  if (!load(face, key) || (key.outline != 0 && !convert(glyph_, grow)) || !convert(glyph_, fill)) {
    return {};
  }
  const auto& drawn = *reinterpret_cast<FT_BitmapGlyph>(glyph_.get());
  const FT_Bitmap& bitmap = drawn.bitmap;
  if (bitmap.pixel_mode != FT_PIXEL_MODE_GRAY || bitmap.pitch <= 0 || bitmap.width > largest_side ||
      bitmap.rows > largest_side) {
    return {};
  }
  const auto& weights = weights_for(key.is_light);
  for (std::uint8_t& pixel :
       std::span(bitmap.buffer, static_cast<std::size_t>(bitmap.pitch) * bitmap.rows)) {
    pixel = weights[pixel];
  }
  return {drawn.left, -drawn.top, bitmap.width, bitmap.rows, bitmap.pitch, bitmap.buffer};
}

}  // namespace magnetar::typeset
