#pragma once

// A character here is an extended grapheme cluster of Unicode's UAX #29, with one exception: CR LF
// is two, or a search for "\n" would miss the line ends of a Windows file.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace magnetar::nodes::unicode {

// These take the first of a text that is not empty off it.
char32_t take_code(std::string_view& text);
std::string_view take_character(std::string_view& text);

std::int64_t length(std::string_view text);
// The first characters, or all that there are.
std::string_view first(std::string_view text, std::int64_t count);

bool is_space(char32_t code);
bool is_letter(char32_t code);
bool is_digit(char32_t code);
bool is_mark(char32_t code);
bool is_upper(char32_t code);
bool is_lower(char32_t code);

std::string_view trim_left(std::string_view text);
std::string_view trim_right(std::string_view text);
inline std::string_view trim(std::string_view text) { return trim_right(trim_left(text)); }

// The full case folding, of up to three code points.
std::u32string fold(char32_t code);
std::string fold(std::string_view text);

}  // namespace magnetar::nodes::unicode
