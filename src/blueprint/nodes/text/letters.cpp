#include "blueprint/nodes/text/letters.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "blueprint/nodes/text/text_builder.hpp"
#include "blueprint/nodes/text/unicode.hpp"

namespace magnetar::nodes {
namespace {

using Codes = std::vector<utf8proc_int32_t>;

template <auto Mapping>
char32_t mapped(char32_t code) {
  return static_cast<char32_t>(Mapping(static_cast<utf8proc_int32_t>(code)));
}

// utf8proc maps one code point to one. The few that become several in upper case, as ß becomes SS,
// are those that fold to several.
void add_upper(TextBuilder& result, char32_t code, bool as_title) {
  std::u32string codes = unicode::fold(code);
  if (codes.size() == 1 || unicode::is_upper(code)) codes = {code};
  if (as_title) codes[0] = mapped<utf8proc_totitle>(codes[0]);
  for (const char32_t one : codes) result.add_code(as_title ? one : mapped<utf8proc_toupper>(one));
}

bool has_case(char32_t code) { return unicode::is_upper(code) || unicode::is_lower(code); }

bool is_within_word(char32_t code) {
  return unicode::is_mark(code) || code == U'\'' || code == U'’';
}

bool word_goes_on(std::string_view rest) {
  while (!rest.empty()) {
    if (const char32_t code = unicode::take_code(rest); !is_within_word(code))
      return has_case(code);
  }
  return false;
}

int combining_class(utf8proc_int32_t code) { return utf8proc_get_property(code)->combining_class; }

// utf8proc's own ordering of marks takes quadratic time on a long run of them.
Codes decomposed(std::string_view text, bool compatible) {
  const auto options =
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | (compatible ? UTF8PROC_COMPAT : 0));
  const TextBuilder empty;
  Codes codes;
  std::array<utf8proc_int32_t, 32> parts{};  // the most that Unicode needs is 18
  while (!text.empty()) {
    const auto code = static_cast<utf8proc_int32_t>(unicode::take_code(text));
    const utf8proc_ssize_t count =
        utf8proc_decompose_char(code, parts.data(), parts.size(), options, nullptr);
    if (count < 0 || count > std::ssize(parts))
      throw std::runtime_error("utf8proc could not decompose a character");
    codes.insert(codes.end(), parts.begin(), parts.begin() + count);
    empty.expect(codes.size());
  }
  for (auto run = codes.begin(); run != codes.end();) {
    run = std::find_if(run, codes.end(), combining_class);
    const auto end = std::find_if_not(run, codes.end(), combining_class);
    if (end - run > 1) std::ranges::stable_sort(run, end, {}, combining_class);
    run = end;
  }
  return codes;
}

String encoded(Codes codes, bool compose) {
  if (compose && !codes.empty()) {
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    const utf8proc_ssize_t count =
        utf8proc_normalize_utf32(codes.data(), std::ssize(codes), options);
    if (count < 0) throw std::runtime_error(utf8proc_errmsg(count));
    codes.resize(static_cast<std::size_t>(count));
  }
  TextBuilder result;
  for (const utf8proc_int32_t code : codes) result.add_code(static_cast<char32_t>(code));
  return result.finish();
}

}  // namespace

String string_upper(std::string_view text) {
  TextBuilder result;
  while (!text.empty()) add_upper(result, unicode::take_code(text), false);
  return result.finish();
}

String string_lower(std::string_view text) {
  TextBuilder result;
  for (bool in_word = false; !text.empty();) {
    const char32_t code = unicode::take_code(text);
    const bool is_final_sigma = code == U'Σ' && in_word && !word_goes_on(text);
    result.add_code(is_final_sigma ? U'ς' : mapped<utf8proc_tolower>(code));
    if (code == U'İ') result.add_code(U'\u0307');  // it keeps its dot
    if (!is_within_word(code)) in_word = has_case(code);
  }
  return result.finish();
}

String string_capitalize(std::string_view text) {
  TextBuilder result;
  if (!text.empty()) add_upper(result, unicode::take_code(text), true);
  result.add(text);
  return result.finish();
}

String string_title_case(std::string_view text) {
  const String lower = string_lower(text);
  TextBuilder result;
  bool in_word = false;
  for (std::string_view rest = lower.view(); !rest.empty();) {
    const char32_t code = unicode::take_code(rest);
    in_word ? result.add_code(code) : add_upper(result, code, true);
    if (!is_within_word(code)) in_word = unicode::is_letter(code) || unicode::is_digit(code);
  }
  return result.finish();
}

String string_fold_case(std::string_view text) {
  TextBuilder result;
  while (!text.empty()) {
    for (const char32_t code : unicode::fold(unicode::take_code(text))) result.add_code(code);
  }
  return result.finish();
}

bool string_equals(std::string_view a, std::string_view b, bool ignore_case) {
  return string_compare(a, b, ignore_case) == 0;
}

std::int64_t string_compare(std::string_view a, std::string_view b, bool ignore_case) {
  return std::clamp(ignore_case ? unicode::fold(a).compare(unicode::fold(b)) : a.compare(b), -1, 1);
}

String string_normalize(std::string_view text, NormalForm form) {
  using enum NormalForm;
  return encoded(decomposed(text, form == nfkc || form == nfkd), form == nfc || form == nfkc);
}

String string_remove_accents(std::string_view text) {
  // Only the block of diacritics: the marks of other scripts are vowels, or change a consonant.
  Codes codes = decomposed(text, false);
  std::erase_if(codes, [](utf8proc_int32_t code) { return code >= 0x300 && code <= 0x36F; });
  return encoded(std::move(codes), true);
}

}  // namespace magnetar::nodes
