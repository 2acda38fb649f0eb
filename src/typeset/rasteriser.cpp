#include "typeset/rasteriser.hpp"

#include <freetype/ftoutln.h>

#include <algorithm>
#include <new>

namespace magnetar::typeset {
namespace {

constexpr FT_Pos largest_side = 2000;  // in pixels

// FreeType counts in 64ths of a pixel.
FT_Pos from_steps(int steps) { return FT_Pos{steps} * 64 / steps_per_pixel; }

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
  if (key.thickening != 0) FT_Outline_EmboldenXY(&outline, from_steps(key.thickening), 0);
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
  return {drawn.left, -drawn.top, bitmap.width, bitmap.rows, bitmap.pitch, bitmap.buffer};
}

}  // namespace magnetar::typeset
