#include "blueprint/nodes/text/validation.hpp"

#include <algorithm>

#include "blueprint/nodes/conversion/number_reading.hpp"
#include "blueprint/nodes/network/hosts.hpp"
#include "blueprint/nodes/text/unicode.hpp"
#include "core/ascii.hpp"

namespace magnetar::nodes {
namespace {

// A character is of the class of its first code point, so a letter may have accents.
bool consists_of(std::string_view text, bool (*belongs)(char32_t)) {
  if (text.empty()) return false;
  while (!text.empty()) {
    std::string_view character = unicode::take_character(text);
    if (!belongs(unicode::take_code(character))) return false;
  }
  return true;
}

bool has_any(std::string_view text, bool (*belongs)(char32_t)) {
  while (!text.empty()) {
    if (belongs(unicode::take_code(text))) return true;
  }
  return false;
}

}  // namespace

bool is_blank(std::string_view text) { return unicode::trim_left(text).empty(); }
bool is_letters(std::string_view text) { return consists_of(text, unicode::is_letter); }

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, ascii::is_digit);
}

bool is_alphanumeric(std::string_view text) {
  return consists_of(
      text, [](char32_t code) { return unicode::is_letter(code) || unicode::is_digit(code); });
}

bool is_upper_case(std::string_view text) {
  return has_any(text, unicode::is_upper) && !has_any(text, unicode::is_lower);
}

bool is_lower_case(std::string_view text) {
  return has_any(text, unicode::is_lower) && !has_any(text, unicode::is_upper);
}

bool is_ascii(std::string_view text) { return std::ranges::all_of(text, ascii::includes); }
bool is_integer(std::string_view text) { return read_int(text, 10).has_value(); }
bool is_number(std::string_view text) { return read_float(text).has_value(); }

// The unquoted form of RFC 5321, with its limits, at a domain that has a dot.
bool is_email(std::string_view text) {
  if (text.size() > 254) return false;
  const std::string_view name = ascii::take_until(text, '@');
  const auto is_allowed = [](char c) {
    return ascii::is_alphanumeric(c) || std::string_view(".!#$%&'*+-/=?^_`{|}~").contains(c);
  };
  return !name.empty() && name.size() <= 64 && std::ranges::all_of(name, is_allowed) &&
         !name.starts_with('.') && !name.ends_with('.') && !name.contains("..") &&
         text.contains('.') && !text.ends_with('.') && is_host_name(text);
}

}  // namespace magnetar::nodes
