#include "blueprint/nodes/text/finder.hpp"

#include "blueprint/nodes/text/unicode.hpp"

namespace magnetar::nodes {

Finder::Finder(std::string_view text, std::string_view part, bool ignore_case)
    : text_(part.empty() ? std::string_view() : text),
      part_(ignore_case ? unicode::fold(part) : std::string(part)),
      ignore_case_(ignore_case),
      borders_(part_.size() + 1) {
  for (std::size_t i = 1; i < part_.size(); ++i) borders_[i + 1] = extend(borders_[i], part_[i]);
}

std::optional<Finder::Match> Finder::next() {
  matched_ = 0;
  return next_overlapping();
}

std::optional<Finder::Match> Finder::last() {
  std::optional<Match> latest;
  while (const std::optional<Match> match = next_overlapping()) latest = match;
  return latest;
}

std::optional<Finder::Match> Finder::next_overlapping() {
  while (lead_.offset < text_.size()) {
    for (const char byte : advance(lead_)) matched_ = extend(matched_, byte);
    if (matched_ != part_.size()) continue;
    const std::size_t start = lead_.compared - part_.size();
    while (trail_.compared < start) advance(trail_);
    if (trail_.compared == start) return Match{trail_.offset, lead_.offset, trail_.index};
  }
  return std::nullopt;
}

std::string_view Finder::advance(Cursor& cursor) {
  std::string_view rest = text_.substr(cursor.offset);
  std::string_view bytes = unicode::take_character(rest);
  cursor.offset += bytes.size();
  ++cursor.index;
  if (ignore_case_) {
    folded_ = unicode::fold(bytes);
    bytes = folded_;
  }
  cursor.compared += bytes.size();
  return bytes;
}

std::uint32_t Finder::extend(std::uint32_t matched, char byte) const {
  while (matched > 0 && (matched == part_.size() || part_[matched] != byte)) {
    matched = borders_[matched];
  }
  return part_[matched] == byte ? matched + 1 : 0;
}

}  // namespace magnetar::nodes
