#include "typeset/line_breaks.hpp"

#include <utf8proc.h>

namespace magnetar::typeset {
namespace {

utf8proc_int32_t code_of(char32_t character) { return static_cast<utf8proc_int32_t>(character); }

bool is_space(char32_t character) {
  constexpr std::u32string_view unbreakable = U"\u00A0\u2007\u202F";
  return character == U'\u200B' || (utf8proc_category(code_of(character)) == UTF8PROC_CATEGORY_ZS &&
                                    !unbreakable.contains(character));
}

bool is_letter(char32_t character) {
  const utf8proc_category_t category = utf8proc_category(code_of(character));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool may_break(char32_t before, char32_t after) {
  if (is_space(after)) return false;
  if (is_space(before)) return true;
  constexpr std::u32string_view dashes = U"-\u2010\u2013\u2014";
  if (dashes.contains(before)) return is_letter(after);
  if (utf8proc_charwidth(code_of(before)) < 2 && utf8proc_charwidth(code_of(after)) < 2) {
    return false;
  }
  // Chinese and Japanese have no spaces, but punctuation stays with what it belongs to.
  const utf8proc_category_t next = utf8proc_category(code_of(after));
  return utf8proc_category(code_of(before)) != UTF8PROC_CATEGORY_PS &&
         next != UTF8PROC_CATEGORY_PE && next != UTF8PROC_CATEGORY_PO &&
         next != UTF8PROC_CATEGORY_PF && next != UTF8PROC_CATEGORY_LM;
}

}  // namespace

std::vector<bool> grapheme_starts(std::u32string_view text) {
  std::vector<bool> starts(text.size(), true);
  utf8proc_int32_t state = 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    starts[i] = utf8proc_grapheme_break_stateful(code_of(text[i - 1]), code_of(text[i]), &state);
  }
  return starts;
}

std::vector<Stretch> break_lines(std::u32string_view paragraph, std::span<const float> advances,
                                 float width) {
  const std::vector<bool> starts = grapheme_starts(paragraph);
  std::vector<Stretch> lines;
  std::size_t start = 0;
  std::size_t word = 0;  // the last place for a break
  float used = 0;
  for (std::size_t i = 0; i < paragraph.size(); ++i) {
    const bool may_end_here = i > start && starts[i];
    if (may_end_here && may_break(paragraph[i - 1], paragraph[i])) word = i;
    used += advances[i];
    if (used <= width || !may_end_here || is_space(paragraph[i])) continue;
    const std::size_t next = word > start ? word : i;
    std::size_t end = next;
    while (end > start && is_space(paragraph[end - 1])) --end;
    lines.push_back({start, end});
    i = start = next;
    used = advances[i];
  }
  lines.push_back({start, paragraph.size()});
  return lines;
}

}  // namespace magnetar::typeset
