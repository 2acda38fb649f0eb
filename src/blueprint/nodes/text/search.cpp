#include "blueprint/nodes/text/search.hpp"

#include <fmt/format.h>

#include <limits>
#include <optional>
#include <stdexcept>
#include <string>

#include "blueprint/nodes/text/finder.hpp"
#include "blueprint/nodes/text/text_builder.hpp"
#include "blueprint/nodes/text/unicode.hpp"

namespace magnetar::nodes {
namespace {

// Matching takes time in proportion to the text's length times the pattern's.
constexpr std::int64_t longest_pattern = 256;

std::optional<std::string_view> without_prefix(std::string_view text, std::string_view prefix,
                                               bool ignore_case) {
  const std::string folded = ignore_case ? unicode::fold(prefix) : "";
  if (ignore_case) prefix = folded;
  const auto take = [&](std::string_view bytes) {
    if (!prefix.starts_with(bytes)) return false;
    prefix.remove_prefix(bytes.size());
    return true;
  };
  while (!prefix.empty()) {
    if (text.empty()) return std::nullopt;
    const std::string_view character = unicode::take_character(text);
    if (!(ignore_case ? take(unicode::fold(character)) : take(character))) return std::nullopt;
  }
  return text;
}

std::optional<std::string_view> without_suffix(std::string_view text, std::string_view suffix,
                                               bool ignore_case) {
  if (suffix.empty()) return text;
  if (!ignore_case && !text.ends_with(suffix)) return std::nullopt;
  const std::optional<Finder::Match> match = Finder(text, suffix, ignore_case).last();
  if (!match || match->end != text.size()) return std::nullopt;
  return text.substr(0, match->start);
}

String replaced(std::string_view text, Finder finder, std::string_view replacement,
                std::int64_t most) {
  TextBuilder result;
  std::size_t copied = 0;
  for (; most > 0; --most) {
    const std::optional<Finder::Match> match = finder.next();
    if (!match) break;
    result.add(text.substr(copied, match->start - copied));
    result.add(replacement);
    copied = match->end;
  }
  result.add(text.substr(copied));
  return result.finish();
}

}  // namespace

bool string_contains(std::string_view text, std::string_view part, bool ignore_case) {
  return part.empty() || Finder(text, part, ignore_case).next().has_value();
}

bool string_starts_with(std::string_view text, std::string_view part, bool ignore_case) {
  return without_prefix(text, part, ignore_case).has_value();
}

bool string_ends_with(std::string_view text, std::string_view part, bool ignore_case) {
  return without_suffix(text, part, ignore_case).has_value();
}

std::int64_t string_find(std::string_view text, std::string_view part, std::int64_t start,
                         bool ignore_case, Out<bool> found) {
  for (std::int64_t index = 0;; ++index) {
    if (index >= start) {
      const std::optional<Finder::Match> match =
          part.empty() ? Finder::Match{} : Finder(text, part, ignore_case).next();
      found = match.has_value();
      return match ? index + match->index : -1;
    }
    if (text.empty()) return -1;
    unicode::take_character(text);
  }
}

std::int64_t string_find_last(std::string_view text, std::string_view part, bool ignore_case,
                              Out<bool> found) {
  const std::optional<Finder::Match> match = Finder(text, part, ignore_case).last();
  found = match || part.empty();
  if (part.empty()) return unicode::length(text);
  return match ? match->index : -1;
}

std::int64_t string_count(std::string_view text, std::string_view part, bool ignore_case) {
  std::int64_t count = 0;
  for (Finder finder(text, part, ignore_case); finder.next();) ++count;
  return count;
}

String string_replace(std::string_view text, std::string_view part, std::string_view replacement,
                      bool ignore_case) {
  return replaced(text, {text, part, ignore_case}, replacement,
                  std::numeric_limits<std::int64_t>::max());
}

String string_replace_first(std::string_view text, std::string_view part,
                            std::string_view replacement, bool ignore_case) {
  return replaced(text, {text, part, ignore_case}, replacement, 1);
}

String string_remove_prefix(std::string_view text, std::string_view prefix, bool ignore_case) {
  return without_prefix(text, prefix, ignore_case).value_or(text);
}

String string_remove_suffix(std::string_view text, std::string_view suffix, bool ignore_case) {
  return without_suffix(text, suffix, ignore_case).value_or(text);
}

bool string_matches(std::string_view text, std::string_view pattern, bool ignore_case) {
  if (unicode::first(pattern, longest_pattern).size() < pattern.size()) {
    throw std::length_error(
        fmt::format("a pattern may have at most {} characters", longest_pattern));
  }
  // On a mismatch, only the latest star need take one character more: whatever an earlier star
  // could take, this one can too.
  std::optional<std::string_view> after_star;
  std::string_view untaken;
  while (!text.empty()) {
    if (!pattern.empty()) {
      const std::string_view wanted = unicode::take_character(pattern);
      if (wanted == "*") {
        after_star = pattern;
        untaken = text;
        continue;
      }
      const std::string_view character = unicode::take_character(text);
      if (wanted == "?" || wanted == character ||
          (ignore_case && unicode::fold(wanted) == unicode::fold(character))) {
        continue;
      }
    }
    if (!after_star) return false;
    unicode::take_character(untaken);
    text = untaken;
    pattern = *after_star;
  }
  return pattern.find_first_not_of('*') == pattern.npos;
}

}  // namespace magnetar::nodes
