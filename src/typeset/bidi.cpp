#include "typeset/bidi.hpp"

#include <hb.h>
#include <utf8proc.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace magnetar::typeset {
namespace {

enum class Kind : std::uint8_t {
  left,
  right,
  arabic_letter,
  number,
  arabic_number,
  sign,        // between numbers
  separator,   // likewise, or between Arabic ones
  terminator,  // beside numbers, such as %
  attached,    // like what comes before it
  neutral,
};
using Kinds = std::vector<Kind>;

const utf8proc_property_t& property_of(char32_t character) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
}

Kind kind_of(char32_t character) {
  switch (property_of(character).bidi_class) {
    case UTF8PROC_BIDI_CLASS_L: return Kind::left;
    case UTF8PROC_BIDI_CLASS_R: return Kind::right;
    case UTF8PROC_BIDI_CLASS_AL: return Kind::arabic_letter;
    case UTF8PROC_BIDI_CLASS_EN: return Kind::number;
    case UTF8PROC_BIDI_CLASS_AN: return Kind::arabic_number;
    case UTF8PROC_BIDI_CLASS_ES: return Kind::sign;
    case UTF8PROC_BIDI_CLASS_CS: return Kind::separator;
    case UTF8PROC_BIDI_CLASS_ET: return Kind::terminator;
    case UTF8PROC_BIDI_CLASS_NSM:
    case UTF8PROC_BIDI_CLASS_BN: return Kind::attached;
    default: return Kind::neutral;
  }
}

bool is_letter(Kind kind) { return kind <= Kind::arabic_letter; }

// How it pulls the neutrals beside it.
Kind side_of(Kind kind) { return kind == Kind::left || kind == Kind::neutral ? kind : Kind::right; }

// Gives each longest run of one kind the kind that `choose` picks from those before and after it.
void resolve_runs(Kinds& kinds, Kind wanted, Kind outside, auto choose) {
  for (auto first = std::ranges::find(kinds, wanted); first != kinds.end();) {
    const auto last = std::find_if(first, kinds.end(), [&](Kind kind) { return kind != wanted; });
    std::fill(first, last,
              choose(first == kinds.begin() ? outside : first[-1],
                     last == kinds.end() ? outside : *last));
    first = std::find(last, kinds.end(), wanted);
  }
}

// Rules W1 to W7.
void resolve_weak(Kinds& kinds, Kind base) {
  resolve_runs(kinds, Kind::attached, base, [](Kind before, Kind) { return before; });
  Kind letter = base;
  for (Kind& kind : kinds) {
    if (is_letter(kind)) letter = kind;
    if (kind == Kind::number && letter == Kind::arabic_letter) kind = Kind::arabic_number;
    if (kind == Kind::arabic_letter) kind = Kind::right;
  }
  for (std::size_t i = 1; i + 1 < kinds.size(); ++i) {
    const Kind round = kinds[i - 1] == kinds[i + 1] ? kinds[i - 1] : Kind::neutral;
    if ((kinds[i] == Kind::sign && round == Kind::number) ||
        (kinds[i] == Kind::separator && (round == Kind::number || round == Kind::arabic_number))) {
      kinds[i] = round;
    }
  }
  resolve_runs(kinds, Kind::terminator, base, [](Kind before, Kind after) {
    return before == Kind::number || after == Kind::number ? Kind::number : Kind::neutral;
  });
  letter = base;
  for (Kind& kind : kinds) {
    if (is_letter(kind)) letter = kind;
    if (kind == Kind::sign || kind == Kind::separator) kind = Kind::neutral;
    if (kind == Kind::number && letter == Kind::left) kind = Kind::left;
  }
}

// Where brackets open and close, in the order of their opening.
std::vector<std::pair<std::size_t, std::size_t>> find_brackets(std::u32string_view text) {
  constexpr std::size_t deepest = 63;  // as the standard has it
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto category = property_of(text[i]).category;
    const char32_t mirrored = hb_unicode_mirroring(hb_unicode_funcs_get_default(), text[i]);
    if (mirrored == text[i]) continue;
    if (category == UTF8PROC_CATEGORY_PS) {
      if (open.size() == deepest) break;
      open.push_back(i);
    } else if (category == UTF8PROC_CATEGORY_PE) {
      const auto match =
          std::ranges::find_last(open, mirrored, [&](std::size_t at) { return text[at]; });
      if (match.empty()) continue;
      pairs.emplace_back(match.front(), i);
      open.erase(match.begin(), match.end());
    }
  }
  std::ranges::sort(pairs);
  return pairs;
}

// Rule N0: both brackets of a pair face the same way.
void resolve_brackets(std::u32string_view text, Kinds& kinds, Kind base) {
  Kind before = base;
  std::size_t passed = 0;
  for (const auto& [open, close] : find_brackets(text)) {
    for (; passed < open; ++passed) {
      if (kinds[passed] != Kind::neutral) before = side_of(kinds[passed]);
    }
    const auto inside = std::span(kinds).subspan(open, close - open);
    if (std::ranges::contains(inside, base, side_of)) {
      kinds[open] = kinds[close] = base;
    } else if (std::ranges::any_of(inside, [](Kind kind) { return kind != Kind::neutral; })) {
      kinds[open] = kinds[close] = before;
    }
  }
}

}  // namespace

std::vector<std::uint8_t> bidi_levels(std::u32string_view paragraph) {
  Kinds kinds(paragraph.size());
  std::ranges::transform(paragraph, kinds.begin(), kind_of);
  const auto first_letter = std::ranges::find_if(kinds, is_letter);
  const Kind base = first_letter == kinds.end() ? Kind::left : side_of(*first_letter);
  resolve_weak(kinds, base);
  resolve_brackets(paragraph, kinds, base);
  resolve_runs(kinds, Kind::neutral, base, [&](Kind before, Kind after) {
    return side_of(before) == side_of(after) ? side_of(before) : base;
  });
  std::vector<std::uint8_t> levels(kinds.size());
  std::ranges::transform(kinds, levels.begin(), [&](Kind kind) -> std::uint8_t {
    if (kind == Kind::right) return 1;
    return kind == Kind::left && base == Kind::left ? 0 : 2;
  });
  return levels;
}

std::vector<std::size_t> visual_order(std::span<const std::uint8_t> levels) {
  std::vector<std::size_t> order(levels.size());
  std::ranges::iota(order, std::size_t{0});
  for (const int level : {2, 1}) {
    const auto is_turned = [&](std::size_t piece) { return levels[piece] >= level; };
    for (auto first = order.begin(); first != order.end();) {
      first = std::find_if(first, order.end(), is_turned);
      const auto last = std::find_if_not(first, order.end(), is_turned);
      std::reverse(first, last);
      first = last;
    }
  }
  return order;
}

}  // namespace magnetar::typeset
