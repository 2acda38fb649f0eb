#include "typeset/lettering.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace magnetar::typeset {
namespace {

// These are sizes of fonts, in pixels.
constexpr float smallest_size = 1;
constexpr float largest_raster = 512;  // above which a glyph is magnified
constexpr float largest_shifted = 48;  // above which a part of a pixel makes no difference
constexpr float largest_size = 1 << 20;

// In ems: how far from its origin a glyph with its outline may be seen.
constexpr float reach = 3;
constexpr float widest_outline = 0.5F;

std::uint16_t in_steps(float pixels) {
  return static_cast<std::uint16_t>(std::lround(pixels * steps_per_pixel));
}

}  // namespace

// A block in its place, in pixels.
struct Lettering::Setting {
  const Block& block;
  const Typeface& typeface;
  float size;
  Vec2 corner;
  Vec2 room;
  Vec2 alignment;
  Vec2 picture;
};

void Lettering::add(const frame::Frame& frame, const frame::Widget& widget, Vec2 origin,
                    float scale, std::vector<Quad>& quads) {
  const frame::Widget::Text& text = widget.text;
  const float size = text.size * scale;
  if (!(size >= smallest_size && size <= largest_size) || text.start >= frame.letters.size())
    return;
  const auto& fonts = frame.resources.fonts;
  const Typeface typeface =
      faces_.find(text.font < fonts.size() ? fonts[text.font] : nullptr, text.is_bold);
  const Setting setting{
      .block = blocks_.find(
          std::string_view(frame.letters).substr(text.start, text.length), typeface,
          text.wraps ? widget.size.x / text.size : std::numeric_limits<float>::infinity()),
      .typeface = typeface,
      .size = size,
      .corner = {origin.x + widget.corner.x * scale, origin.y + widget.corner.y * scale},
      .room = {widget.size.x * scale, widget.size.y * scale},
      .alignment = text.alignment,
      .picture = {frame.screen.x * scale, frame.screen.y * scale}};
  // All the outlines come first, so that none covers the letter beside it.
  if (text.outline > 0) {
    add_glyphs(setting, widget.border_color, std::min(text.outline * scale, size * widest_outline),
               quads);
  }
  add_glyphs(setting, widget.color, 0, quads);
}

void Lettering::add_glyphs(const Setting& setting, Color color, float outline,
                           std::vector<Quad>& quads) {
  if (!(color.a > 0)) return;
  const auto& [block, typeface, size, corner, room, alignment, picture] = setting;
  const Face& own = *typeface.own;
  const float zoom = std::max(1.0F, size / largest_raster);
  const bool is_shifted = size <= largest_shifted;
  const float steps = is_shifted ? steps_per_pixel : 1;
  const float side = static_cast<float>(atlas_.view().width);
  const auto is_near = [&](float at, float end) {
    return at > -reach * size && at < end + reach * size;
  };
  GlyphKey key{.size = in_steps(is_shifted ? size : std::round(size / zoom)),
               .outline = in_steps(outline / zoom)};

  const float pitch = own.line_pitch * size;
  const float height =
      (own.ascent + own.descent) * size + (static_cast<float>(block.lines.size()) - 1) * pitch;
  const float first_baseline = corner.y + alignment.y * (room.y - height) + own.ascent * size;
  for (std::size_t i = 0; i < block.lines.size(); ++i) {
    const Block::Line& line = block.lines[i];
    const float baseline = std::round(first_baseline + static_cast<float>(i) * pitch);
    if (!is_near(baseline, picture.y)) continue;
    const float left = std::round(corner.x + alignment.x * (room.x - line.width * size));
    for (const Block::Glyph& glyph : std::span(block.glyphs).subspan(line.first, line.count)) {
      const float along = std::round(glyph.position.x * size * steps) / steps;
      const Vec2 pen{left + std::floor(along), baseline + std::round(glyph.position.y * size)};
      if (!is_near(pen.x, picture.x)) continue;
      const Face& face = typeface.face(glyph.is_fallback);
      key.face = face.id;
      key.index = glyph.index;
      key.shift = in_steps(along - std::floor(along));
      key.thickening =
          typeface.thickens(glyph.is_fallback) ? in_steps(size / zoom * thickening) : 0;
      const GlyphAtlas::Sprite* sprite = atlas_.find(face, key);
      if (sprite == nullptr || sprite->size.x == 0 || sprite->size.y == 0) continue;
      const auto& [offset, extent, place] = *sprite;
      quads.push_back({.corner = {pen.x + offset.x * zoom, pen.y + offset.y * zoom},
                       .size = {extent.x * zoom, extent.y * zoom},
                       .uv = {place.x / side, place.y / side, (place.x + extent.x) / side,
                              (place.y + extent.y) / side},
                       .color = color,
                       .texture = glyphs});
    }
  }
}

void Lettering::end_frame() {
  blocks_.end_frame();
  faces_.close_unused();
}

}  // namespace magnetar::typeset
