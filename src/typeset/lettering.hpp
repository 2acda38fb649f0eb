#pragma once

#include <vector>

#include "typeset/block_cache.hpp"
#include "typeset/faces.hpp"
#include "typeset/glyph_atlas.hpp"

namespace magnetar::typeset {

// Turns text widgets into a quad for each glyph.
class Lettering {
 public:
  // `origin` is the pixel from which the widget's corner counts.
  void add(const frame::Frame& frame, const frame::Widget& widget, Vec2 origin, float scale,
           std::vector<Quad>& quads);
  void end_frame();

  GlyphAtlas& atlas() { return atlas_; }

 private:
  struct Setting;

  void add_glyphs(const Setting& setting, Color color, float outline, std::vector<Quad>& quads);

  Faces faces_;
  BlockCache blocks_;
  GlyphAtlas atlas_{faces_.library()};
};

}  // namespace magnetar::typeset
