#pragma once

#include <freetype/freetype.h>
#include <hb.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "frame/texture.hpp"
#include "typeset/owned.hpp"

namespace magnetar::typeset {

// HarfBuzz measures in these.
inline constexpr int units_per_em = 1 << 14;
// In ems: how much thicker a font that is not bold is made.
inline constexpr float thickening = 1.0F / 28;

// One font, open in FreeType and in HarfBuzz. Its bytes must outlive it.
struct Face {
  // Nothing unless the bytes are a font that has outlines.
  static std::optional<Face> open(FT_Library library, std::string_view bytes, std::uint32_t id);

  [[nodiscard]] bool has(char32_t character) const;

  std::uint32_t id = 0;  // never given to another
  Owned<FT_FaceRec, FT_Done_Face> outlines;
  Owned<hb_font_t, hb_font_destroy> shapes;
  float ascent = 0;  // in ems, as are the next two
  float descent = 0;
  float line_pitch = 0;
  bool is_bold = false;
};

// What one text is set in: its own font, and the built-in one for what that lacks.
struct Typeface {
  const Face* own;
  const Face* built_in;
  bool is_bold;

  [[nodiscard]] const Face& face(bool is_fallback) const { return is_fallback ? *built_in : *own; }
  [[nodiscard]] bool thickens(bool is_fallback) const {
    return is_bold && !face(is_fallback).is_bold;
  }
};

// Opens each font when it is first used.
class Faces {
 public:
  Faces();

  // With a font that is null or damaged, it is the built-in one. Good until the next call.
  Typeface find(const std::shared_ptr<const frame::Font>& font, bool is_bold);
  // Closes those that nobody else holds.
  void close_unused();
  [[nodiscard]] FT_Library library() const { return library_.get(); }

 private:
  struct Opened {
    std::shared_ptr<const frame::Font> font;
    std::optional<Face> face;
  };

  Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
  std::array<std::optional<Face>, 2> built_in_;
  std::vector<std::unique_ptr<Opened>> opened_;
  std::uint32_t last_id_ = 0;
};

}  // namespace magnetar::typeset
