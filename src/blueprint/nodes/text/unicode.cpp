#include "blueprint/nodes/text/unicode.hpp"

#include <utf8proc.h>

#include <array>

#include "core/ascii.hpp"
#include "core/utf8.hpp"

namespace magnetar::nodes::unicode {
namespace {

utf8proc_int32_t signed_code(char32_t code) { return static_cast<utf8proc_int32_t>(code); }

bool has_category(char32_t code, utf8proc_category_t first, utf8proc_category_t last) {
  const utf8proc_category_t category = utf8proc_category(signed_code(code));
  return category >= first && category <= last;
}

bool has_category(char32_t code, utf8proc_category_t only) {
  return has_category(code, only, only);
}

}  // namespace

char32_t take_code(std::string_view& text) {
  const utf8::Character decoded = utf8::first_character(text);
  text.remove_prefix(decoded.size);
  return decoded.code;
}

std::string_view take_character(std::string_view& text) {
  std::size_t size = 1;
  if (!ascii::includes(text[0]) || (text.size() > 1 && !ascii::includes(text[1]))) {
    std::string_view rest = text;
    utf8proc_int32_t state = 0;
    utf8proc_int32_t previous = signed_code(take_code(rest));
    for (size = text.size() - rest.size(); !rest.empty(); size = text.size() - rest.size()) {
      const utf8proc_int32_t next = signed_code(take_code(rest));
      if (utf8proc_grapheme_break_stateful(previous, next, &state)) break;
      previous = next;
    }
  }
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

std::int64_t length(std::string_view text) {
  std::int64_t count = 0;
  for (; !text.empty(); ++count) take_character(text);
  return count;
}

std::string_view first(std::string_view text, std::int64_t count) {
  std::string_view rest = text;
  for (; count > 0 && !rest.empty(); --count) take_character(rest);
  return text.substr(0, text.size() - rest.size());
}

bool is_space(char32_t code) {
  constexpr char32_t next_line = 0x85;
  return (code >= '\t' && code <= '\r') || code == next_line ||
         has_category(code, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool is_letter(char32_t code) {
  return has_category(code, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}
bool is_digit(char32_t code) { return has_category(code, UTF8PROC_CATEGORY_ND); }
bool is_mark(char32_t code) {
  return has_category(code, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}
bool is_upper(char32_t code) { return has_category(code, UTF8PROC_CATEGORY_LU); }
bool is_lower(char32_t code) { return has_category(code, UTF8PROC_CATEGORY_LL); }

std::string_view trim_left(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && is_space(take_code(rest));) text = rest;
  return text;
}

std::string_view trim_right(std::string_view text) {
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && (static_cast<unsigned char>(text[last]) & 0xC0) == 0x80) --last;
    if (!is_space(utf8::first_character(text.substr(last)).code)) break;
    text = text.substr(0, last);
  }
  return text;
}

std::u32string fold(char32_t code) {
  std::array<utf8proc_int32_t, 4> codes{};
  const utf8proc_ssize_t count = utf8proc_decompose_char(signed_code(code), codes.data(),
                                                         codes.size(), UTF8PROC_CASEFOLD, nullptr);
  if (count < 1 || count > std::ssize(codes)) return {code};
  return {codes.begin(), codes.begin() + count};
}

std::string fold(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    if (ascii::includes(text[0])) {
      folded += ascii::to_lower(text[0]);
      text.remove_prefix(1);
    } else {
      for (const char32_t code : fold(take_code(text))) utf8::append(folded, code);
    }
  }
  return folded;
}

}  // namespace magnetar::nodes::unicode
