#include "core/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

namespace magnetar::utf8 {
namespace {

constexpr char32_t last_code = 0x10FFFF;
// By size in bytes, the lowest code that needs so many.
constexpr std::array<char32_t, 5> lowest_code = {0, 0, 0x80, 0x800, 0x10000};

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

bool is_invisible(char32_t code) {
  return is_control(code) || code == 0xA0 || code == 0xAD || (code >= 0x2000 && code <= 0x200F) ||
         (code >= 0x2028 && code <= 0x202F) || (code >= 0x205F && code <= 0x206F) ||
         code == 0x3000 || code == 0xFEFF;
}

}  // namespace

Character first_character(std::string_view text) {
  assert(!text.empty());
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {.code = lead, .size = 1, .valid = true};

  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > text.size()) return {};
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if (!is_continuation(byte)) return {};
    code = (code << 6) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  if (code < lowest_code[size] || code > last_code || is_surrogate(code)) return {};
  return {.code = code, .size = size, .valid = true};
}

void append(std::string& text, char32_t code) {
  assert(code <= last_code && !is_surrogate(code));
  if (code < lowest_code[2]) {
    text += static_cast<char>(code);
    return;
  }
  unsigned size = 4;
  while (code < lowest_code[size]) --size;
  unsigned shift = 6 * (size - 1);
  text += static_cast<char>((0xFF00U >> size) | (code >> shift));
  while (shift != 0) {
    shift -= 6;
    text += static_cast<char>(0x80U | ((code >> shift) & 0x3FU));
  }
}

std::optional<std::size_t> find_invalid(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (static_cast<unsigned char>(text[offset]) < 0x80) {
      ++offset;
      continue;
    }
    const Character character = first_character(text.substr(offset));
    if (!character.valid) return offset;
    offset += character.size;
  }
  return std::nullopt;
}

std::size_t count_characters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

TextPosition position_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_end = before.rfind('\n');
  const std::string_view line = line_end == before.npos ? before : before.substr(line_end + 1);
  return {.line = static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1),
          .column = static_cast<std::uint32_t>(count_characters(line) + 1)};
}

std::string describe(char32_t code) {
  if (is_invisible(code)) return fmt::format("U+{:04X}", static_cast<std::uint32_t>(code));
  std::string text;
  append(text, code);
  return code == '\'' ? fmt::format("\"{}\"", text) : fmt::format("'{}'", text);
}

}  // namespace magnetar::utf8
