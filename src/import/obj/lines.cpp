#include "import/obj/lines.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

#include "core/ascii.hpp"
#include "core/git_traces.hpp"
#include "core/text_encoding.hpp"
#include "core/utf8.hpp"
#include "import/sources.hpp"

namespace magnetar::import::obj {
namespace {

// The last is the mark with which DOS ended a file.
constexpr std::string_view spaces = " \t\f\v\x1A";

std::string_view trimmed(std::string_view text) { return ascii::trimmed(text, spaces); }

// A name may hold a #, so a comment has a space on each side of it, or begins the line.
std::string_view without_comment(std::string_view line) {
  if (line.starts_with('#')) return {};
  const bool has_name = line.starts_with("use") || line.starts_with("new") || line.starts_with('m');
  return trimmed(line.substr(0, has_name ? line.find(" # ") : line.find('#')));
}

std::string text_of(const std::string& bytes) {
  auto text = decode_text(bytes);
  if (!text && !bytes.contains('\0')) {
    std::string widened;
    for (const char byte : bytes) utf8::append(widened, static_cast<unsigned char>(byte));
    text = decode_text(std::move(widened));
  }
  if (!text) throw Refusal("is not a text file");
  // Unknown lines are passed over, so both sides of a conflict would be read.
  if (const auto marker = find_conflict_marker(*text)) {
    throw Refusal(fmt::format("has an unresolved merge conflict: line {} is a git conflict marker",
                              utf8::position_at(*text, *marker).line),
                  conflict_marker_hint);
  }
  return std::move(*text);
}

}  // namespace

std::vector<Line> read_lines(const std::string& bytes) {
  const std::string text = text_of(bytes);
  std::vector<Line> lines;
  std::size_t number = 0;
  bool goes_on = false;
  for (const auto range : text | std::views::split('\n')) {
    ++number;
    std::string_view line = without_comment(trimmed(std::string_view(range)));
    const bool is_sequel = std::exchange(goes_on, line.size() > 1 && line.ends_with('\\'));
    if (goes_on) line = trimmed(line.substr(0, line.size() - 1));
    if (is_sequel) {
      lines.back().rest.append(" ").append(line);
    } else if (!line.empty()) {
      lines.push_back({number, ascii::lower_case(take_word(line))});
      lines.back().rest = line;
    }
  }
  return lines;
}

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(spaces));
  text = trimmed(text.substr(word.size()));
  return word;
}

std::optional<float> take_number(std::string_view& text) {
  std::string_view rest = text;
  std::string_view word = take_word(rest);
  if (word.starts_with('+')) word.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  if (error != std::errc() || end != word.end()) return std::nullopt;
  if (!(std::abs(number) <= std::numeric_limits<float>::max())) return std::nullopt;
  text = rest;
  return static_cast<float>(number);
}

std::string_view without_quotes(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace magnetar::import::obj
