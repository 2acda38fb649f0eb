#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/diagnostics.hpp"

namespace magnetar::utf8 {

inline constexpr std::string_view byte_order_mark = "\uFEFF";
inline constexpr char32_t replacement_character = U'\uFFFD';

struct Character {
  char32_t code = replacement_character;
  std::size_t size = 1;  // in bytes
  bool valid = false;
};

// The character that starts `text`, which must not be empty. A byte that starts none gives the
// replacement character.
Character first_character(std::string_view text);

void append(std::string& text, char32_t code);

// The offset of the first byte that is not part of a well-formed character.
std::optional<std::size_t> find_invalid(std::string_view text);

std::size_t count_characters(std::string_view text);

// Takes time linear in `offset`.
TextPosition position_at(std::string_view text, std::size_t offset);

// For messages: "'x'", or "U+00A0" for a character that may not show.
std::string describe(char32_t code);

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }
constexpr bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code <= 0x9F); }

}  // namespace magnetar::utf8
