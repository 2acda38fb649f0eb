#include "core/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/spelling.hpp"
#include "core/utf8.hpp"

namespace magnetar {
namespace {

constexpr std::size_t most_edits = 3;
constexpr std::size_t characters_per_edit = 3;

void fold_case(std::string_view name, std::u32string& folded) {
  folded.clear();
  const std::string caseless = caseless_spelling(name);
  for (std::string_view text = caseless; !text.empty();) {
    const utf8::Character character = utf8::first_character(text);
    folded += character.code;
    text.remove_prefix(character.size);
  }
}

// Tries each kind of edit at the first difference. With so few edits allowed this is linear in the
// length of the names, where a table of distances would be quadratic.
bool is_within(std::u32string_view a, std::u32string_view b, std::size_t edits) {
  if (a.size() > b.size() + edits || b.size() > a.size() + edits) return false;
  const auto [rest_of_a, rest_of_b] = std::ranges::mismatch(a, b);
  a = {rest_of_a, a.end()};
  b = {rest_of_b, b.end()};
  if (a.size() <= edits && b.size() <= edits) return true;
  if (edits == 0) return false;

  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return (swapped && is_within(a.substr(2), b.substr(2), edits - 1)) ||
         is_within(a.substr(1), b.substr(1), edits - 1) || is_within(a.substr(1), b, edits - 1) ||
         is_within(a, b.substr(1), edits - 1);
}

}  // namespace

std::string suggest(std::string_view name, std::span<const std::string> candidates,
                    std::string otherwise) {
  std::u32string folded_name;
  fold_case(name, folded_name);
  // Rounds to the nearest, so that a name of two characters gets an edit and a single one none.
  std::size_t edits = std::min((folded_name.size() + 1) / characters_per_edit, most_edits);

  const std::string* best = nullptr;
  std::u32string folded_best;
  std::u32string folded;
  for (const std::string& candidate : candidates) {
    if (candidate.size() + edits < folded_name.size() || candidate == name) continue;
    fold_case(candidate, folded);
    if (!is_within(folded_name, folded, edits)) continue;
    while (edits > 0 && is_within(folded_name, folded, edits - 1)) {
      --edits;
      best = nullptr;
    }
    if (best == nullptr || std::tie(folded, candidate) < std::tie(folded_best, *best)) {
      best = &candidate;
      folded_best = folded;
    }
  }
  if (best == nullptr) return otherwise;
  const std::string_view why = folded_best == folded_name ? explain_difference(name, *best) : "";
  return fmt::format("did you mean '{}'?{}{}", *best, why.empty() ? "" : " ", why);
}

}  // namespace magnetar
