#include "typeset/faces.hpp"

#include <algorithm>
#include <climits>
#include <stdexcept>

#include "typeset/built_in_fonts.hpp"

namespace magnetar::typeset {

std::optional<Face> Face::open(FT_Library library, std::string_view bytes, std::uint32_t id) {
  FT_Face outlines = nullptr;
  if (bytes.size() > INT_MAX ||
      FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                         static_cast<FT_Long>(bytes.size()), 0, &outlines) != 0) {
    return std::nullopt;
  }
  Face face{.id = id};
  face.outlines.reset(outlines);
  if (!FT_IS_SCALABLE(outlines) || !FT_IS_SFNT(outlines)) return std::nullopt;
  face.is_bold = (outlines->style_flags & FT_STYLE_FLAG_BOLD) != 0;

  const Owned<hb_blob_t, hb_blob_destroy> blob(
      hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY,
                     nullptr, nullptr));
  const Owned<hb_face_t, hb_face_destroy> tables(hb_face_create(blob.get(), 0));
  face.shapes.reset(hb_font_create(tables.get()));
  hb_font_set_scale(face.shapes.get(), units_per_em, units_per_em);

  hb_font_extents_t extents{};
  hb_font_get_h_extents(face.shapes.get(), &extents);
  const auto in_ems = [](hb_position_t units) { return static_cast<float>(units) / units_per_em; };
  face.ascent = std::clamp(in_ems(extents.ascender), 0.5F, 3.0F);
  face.descent = std::clamp(-in_ems(extents.descender), 0.0F, 2.0F);
  face.line_pitch = std::clamp(face.ascent + face.descent + in_ems(extents.line_gap), 1.2F, 5.0F);
  return face;
}

bool Face::has(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shapes.get(), character, &glyph) != 0;
}

Faces::Faces() {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::runtime_error("FreeType cannot start");
  library_.reset(library);
}

Typeface Faces::find(const std::shared_ptr<const frame::Font>& font, bool is_bold) {
  std::optional<Face>& built_in = built_in_[is_bold ? 1 : 0];
  if (!built_in) built_in = Face::open(library(), built_in_font(is_bold), ++last_id_);
  if (!built_in) throw std::runtime_error("FreeType cannot open the built-in font");
  Typeface typeface{&*built_in, &*built_in, is_bold};
  if (font == nullptr) return typeface;

  auto found = std::ranges::find(opened_, font, &Opened::font);
  if (found == opened_.end()) {
    found = opened_.insert(
        found, std::make_unique<Opened>(font, Face::open(library(), font->bytes, ++last_id_)));
  }
  if ((*found)->face) typeface.own = &*(*found)->face;
  return typeface;
}

void Faces::close_unused() {
  std::erase_if(opened_, [](const auto& opened) { return opened->font.use_count() == 1; });
}

}  // namespace magnetar::typeset
