#include "json/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "core/ascii.hpp"
#include "core/utf8.hpp"

namespace magnetar::json {
namespace {

constexpr std::size_t longest_quoted_word = 40;
constexpr std::size_t unicode_escape_size = 6;  // \u and four digits
constexpr char32_t first_high_surrogate = 0xD800;
constexpr char32_t first_low_surrogate = 0xDC00;

using ascii::is_digit;

bool is_letter(char c) { return ascii::is_letter(c) || c == '_'; }

bool is_word_part(char c) {
  return is_digit(c) || is_letter(c) || c == '.' || c == '-' || c == '+';
}

bool is_plain_in_string(char c) {
  return c != '"' && c != '\\' && static_cast<unsigned char>(c) >= ' ';
}

bool is_number(std::string_view word) {
  const auto take_one_of = [&word](std::string_view choices) {
    if (word.empty() || !choices.contains(word.front())) return false;
    word.remove_prefix(1);
    return true;
  };
  const auto take_digits = [&word] {
    const std::size_t size = word.size();
    word = {std::ranges::find_if_not(word, is_digit), word.end()};
    return word.size() < size;
  };
  take_one_of("-");
  if (!take_one_of("0") && !take_digits()) return false;
  if (take_one_of(".") && !take_digits()) return false;
  if (take_one_of("eE")) {
    take_one_of("+-");
    if (!take_digits()) return false;
  }
  return word.empty();
}

std::string hint_for_word(std::string_view word) {
  const std::string lower = ascii::lower_case(word);
  if (lower == "true" || lower == "false" || lower == "null") return "write " + lower;
  if (lower == "none" || lower == "nil" || lower == "undefined") return "write null";
  if (lower == "nan") return R"(write "nan", in quotes)";
  if (lower == "inf" || lower == "infinity") return R"(write "inf", in quotes)";
  if (lower == "-inf" || lower == "-infinity") return R"(write "-inf", in quotes)";
  if (is_letter(word.front())) return "text goes in double quotes";
  return "write numbers like 12, -0.5 or 1e3: with a digit on both sides of a point, and no "
         "leading zero, plus sign or unit";
}

std::optional<std::string_view> hint_for_stray(char32_t character) {
  switch (character) {
    case U'\'': return "use double quotes, not single ones";
    case U'“':
    case U'”':
    case U'‘':
    case U'’': return "use straight double quotes, not curly ones";
    case U'#':
    case U'/': return "a comment starts with // or lies between /* and */";
    case U'\u00A0':
    case U'\u200B':
    case U'\u3000':
    case U'\uFEFF': return "this is an invisible character that is not a space; delete it";
    default: return std::nullopt;
  }
}

// The code unit of the \uXXXX that starts `text`.
std::optional<char32_t> escaped_unit(std::string_view text) {
  if (!text.starts_with("\\u") || text.size() < unicode_escape_size) return std::nullopt;
  const char* end = text.data() + unicode_escape_size;
  std::uint32_t unit = 0;
  if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end) return std::nullopt;
  return unit;
}

}  // namespace

TextPosition Scanner::position() {
  const std::size_t passed = utf8::count_characters(text_.substr(counted_, offset_ - counted_));
  counted_position_.column += static_cast<std::uint32_t>(passed);
  counted_ = offset_;
  return counted_position_;
}

std::string Scanner::describe_next() const {
  if (at_end()) return "the end of the file";
  const std::string_view word = next_word();
  if (word.empty()) return utf8::describe(utf8::first_character(rest()).code);
  return fmt::format("'{}{}'", word.substr(0, longest_quoted_word),
                     word.size() > longest_quoted_word ? "..." : "");
}

void Scanner::skip_space(std::vector<std::string>& comments) {
  skip_space_on_line(comments);
  while (at_line_end()) {
    step_over_line_end();
    skip_space_on_line(comments);
  }
}

void Scanner::skip_space_on_line(std::vector<std::string>& comments) {
  while (true) {
    while (peek() == ' ' || peek() == '\t') ++offset_;
    if (peek() != '/') return;
    if (rest().starts_with("//")) {
      comments.push_back(read_line_comment());
    } else if (rest().starts_with("/*")) {
      comments.push_back(read_block_comment());
    } else {
      return;
    }
  }
}

void Scanner::read_string(std::string& content) {
  const std::size_t opening = offset_++;
  while (true) {
    const std::size_t start = offset_;
    while (is_plain_in_string(peek())) ++offset_;
    content.append(text_, start, offset_ - start);
    if (take('"')) return;
    if (at_end() || at_line_end() || rest() == "\\") {
      offset_ = opening;
      fail("this text has no closing quote",
           R"(end it with " on the same line; a line break inside text is written \n)");
    }
    if (peek() != '\\') {
      fail(fmt::format("text cannot hold the control character {}", describe_next()),
           peek() == '\t' ? R"(write \t)" : fmt::format("write \\u{:04x}", int{peek()}));
    }
    read_escape(content);
  }
}

void Scanner::read_word(Value& value) {
  const std::string_view word = next_word();
  if (word.empty()) {
    fail_expecting("a value",
                   R"(write a number, "text", true, false, null, a [list] or an {object})");
  }
  if (word == "true" || word == "false") {
    value.kind = Kind::boolean;
  } else if (is_number(word)) {
    value.kind = Kind::number;
  } else if (word != "null") {
    fail(describe_next() + (is_letter(word.front()) ? " is not a value" : " is not a valid number"),
         hint_for_word(word));
  }
  if (value.kind != Kind::null) value.text = word;
  offset_ += word.size();
}

void Scanner::fail(std::string message, std::string hint) {
  throw SyntaxError{position(), std::move(message), std::move(hint)};
}

void Scanner::fail_expecting(std::string_view expected, std::string hint) {
  if (!at_end()) {
    if (const auto better = hint_for_stray(utf8::first_character(rest()).code)) hint = *better;
  }
  fail(fmt::format("expected {}, found {}", expected, describe_next()), std::move(hint));
}

std::string_view Scanner::next_word() const {
  const std::string_view text = rest();
  return {text.begin(), std::ranges::find_if_not(text, is_word_part)};
}

void Scanner::step_over_line_end() {
  take('\r');
  take('\n');
  counted_position_ = {.line = counted_position_.line + 1, .column = 1};
  counted_ = offset_;
}

std::string Scanner::read_line_comment() {
  const std::string_view line = rest().substr(0, rest().find_first_of("\r\n"));
  offset_ += line.size();
  return std::string(line.substr(0, line.find_last_not_of(" \t") + 1));
}

std::string Scanner::read_block_comment() {
  const std::size_t closing = text_.find("*/", offset_ + 2);
  if (closing == std::string_view::npos) fail("this comment never ends", "close it with */");
  std::string comment;
  while (offset_ < closing + 2) {
    if (at_line_end()) {
      step_over_line_end();
      comment += '\n';
    } else {
      comment += text_[offset_++];
    }
  }
  return comment;
}

void Scanner::read_escape(std::string& content) {
  constexpr std::string_view letters = R"("\/bfnrt)";
  constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
  const std::string_view escaped = rest().substr(1);
  if (escaped.front() == 'u') {
    utf8::append(content, read_unicode_escape());
    return;
  }
  const std::size_t index = letters.find(escaped.front());
  if (index == std::string_view::npos) {
    fail(fmt::format("a backslash cannot be followed by {}",
                     utf8::describe(utf8::first_character(escaped).code)),
         R"(write \\ for a backslash; the other escapes are \" \/ \b \f \n \r \t and \uXXXX)");
  }
  content += meanings[index];
  offset_ += 2;
}

char32_t Scanner::read_unicode_escape() {
  const std::optional<char32_t> unit = escaped_unit(rest());
  if (!unit) {
    fail(R"(\u needs four hexadecimal digits)", R"(write it like \u00e9, or \\ for a backslash)");
  }
  if (!utf8::is_surrogate(*unit)) {
    offset_ += unicode_escape_size;
    return *unit;
  }
  const char32_t low = escaped_unit(rest().substr(unicode_escape_size)).value_or(0);
  if (*unit >= first_low_surrogate || low < first_low_surrogate || !utf8::is_surrogate(low)) {
    fail(fmt::format("{} is half of a surrogate pair", rest().substr(0, unicode_escape_size)),
         R"(write both halves, as in \ud83d\ude00, or the character itself)");
  }
  offset_ += 2 * unicode_escape_size;
  return 0x10000 + ((*unit - first_high_surrogate) << 10) + (low - first_low_surrogate);
}

}  // namespace magnetar::json
