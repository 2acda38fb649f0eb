#include "typeset/block.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>
#include <string>

#include "core/utf8.hpp"
#include "typeset/bidi.hpp"
#include "typeset/line_breaks.hpp"

namespace magnetar::typeset {
namespace {

// With '\n' for each end of a line, spaces for tabs, and no other control characters.
std::u32string decode(std::string_view text) {
  std::u32string decoded;
  while (!text.empty()) {
    const auto [code, size, is_valid] = utf8::first_character(text);
    text.remove_prefix(size);
    if (code == '\t') {
      decoded += U"    ";
    } else if (code == '\n' || code == U'\u2028' || code == U'\u2029' ||
               (code == '\r' && !text.starts_with('\n'))) {
      decoded += U'\n';
    } else if (!utf8::is_control(code)) {
      decoded += code;
    }
  }
  return decoded;
}

bool is_of_one_script(hb_script_t script) {
  return script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_UNKNOWN;
}

float in_ems(hb_position_t units) { return static_cast<float>(units) / units_per_em; }

// What characters must share in order to be shaped together.
struct Style {
  hb_script_t script = HB_SCRIPT_COMMON;
  std::uint8_t level = 0;
  bool is_fallback = false;

  bool operator==(const Style&) const = default;
};

class Paragraph {
 public:
  Paragraph(std::u32string_view text, const Typeface& typeface, hb_buffer_t* buffer)
      : text_(text), typeface_(typeface), buffer_(buffer), styles_(text.size()) {
    choose_styles();
  }

  void add_to(Block& block, float width) const {
    if (std::isinf(width)) return add_line(block, {0, text_.size()});
    for (const Stretch line : break_lines(text_, advances(), width)) add_line(block, line);
  }

 private:
  // Spaces, digits and punctuation take the script before them, or else the first.
  void choose_styles() {
    const auto script_of = [](char32_t character) {
      return hb_unicode_script(hb_unicode_funcs_get_default(), character);
    };
    const std::vector<std::uint8_t> levels = bidi_levels(text_);
    const std::vector<bool> starts = grapheme_starts(text_);
    const auto first = std::ranges::find_if(text_, is_of_one_script, script_of);
    Style style{.script = first == text_.end() ? HB_SCRIPT_LATIN : script_of(*first)};
    for (std::size_t i = 0; i < text_.size(); ++i) {
      if (starts[i]) {
        if (is_of_one_script(script_of(text_[i]))) style.script = script_of(text_[i]);
        style.level = levels[i];
        style.is_fallback = !typeface_.own->has(text_[i]);
      }
      styles_[i] = style;
    }
  }

  [[nodiscard]] std::vector<Stretch> runs_in(Stretch line) const {
    std::vector<Stretch> runs;
    for (std::size_t i = line.start; i < line.end; ++i) {
      if (i == line.start || styles_[i] != styles_[i - 1]) runs.push_back({i, i});
      ++runs.back().end;
    }
    return runs;
  }

  // Visits each glyph from left to right, with the character that it starts at and its advance.
  void shape(Stretch run, Stretch line, auto visit) const {
    const Style& style = styles_[run.start];
    hb_buffer_clear_contents(buffer_);
    hb_buffer_add_codepoints(
        buffer_, reinterpret_cast<const hb_codepoint_t*>(text_.data() + line.start),
        static_cast<int>(line.end - line.start), static_cast<unsigned>(run.start - line.start),
        static_cast<int>(run.end - run.start));
    hb_buffer_set_direction(buffer_, style.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
    hb_buffer_set_script(buffer_, style.script);
    hb_shape(typeface_.face(style.is_fallback).shapes.get(), buffer_, nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer_, &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer_, nullptr);
    const float widening = typeface_.thickens(style.is_fallback) ? thickening : 0;
    for (unsigned i = 0; i < count; ++i) {
      const hb_glyph_position_t& place = places[i];
      visit(Block::Glyph{{in_ems(place.x_offset), -in_ems(place.y_offset)},
                         glyphs[i].codepoint,
                         style.is_fallback},
            line.start + glyphs[i].cluster,
            place.x_advance == 0 ? 0 : in_ems(place.x_advance) + widening);
    }
  }

  [[nodiscard]] std::vector<float> advances() const {
    std::vector<float> advances(text_.size());
    const Stretch all{0, text_.size()};
    for (const Stretch run : runs_in(all)) {
      shape(run, all, [&](const Block::Glyph&, std::size_t character, float advance) {
        advances[character] += advance;
      });
    }
    return advances;
  }

  // A line is shaped by itself, so that no ligature or kerning reaches across a break.
  void add_line(Block& block, Stretch characters) const {
    const std::vector<Stretch> runs = runs_in(characters);
    std::vector<std::uint8_t> levels(runs.size());
    std::ranges::transform(runs, levels.begin(),
                           [&](Stretch run) { return styles_[run.start].level; });
    Block::Line line{.first = static_cast<std::uint32_t>(block.glyphs.size())};
    for (const std::size_t run : visual_order(levels)) {
      shape(runs[run], characters, [&](Block::Glyph glyph, std::size_t, float advance) {
        glyph.position.x += line.width;
        block.glyphs.push_back(glyph);
        line.width += advance;
        ++line.count;
      });
    }
    block.lines.push_back(line);
  }

  std::u32string_view text_;
  const Typeface& typeface_;
  hb_buffer_t* buffer_;
  std::vector<Style> styles_;
};

}  // namespace

Block shape(std::string_view text, const Typeface& typeface, float width) {
  const Owned<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
  const std::u32string decoded = decode(text.substr(0, most_bytes));
  Block block;
  for (const auto paragraph : decoded | std::views::split(U'\n')) {
    Paragraph(std::u32string_view(paragraph), typeface, buffer.get()).add_to(block, width);
  }
  return block;
}

}  // namespace magnetar::typeset
