#include "blueprint/nodes/network/percent_encoding.hpp"

#include <cstdint>
#include <string>

#include "blueprint/nodes/text/text_builder.hpp"
#include "core/ascii.hpp"
#include "core/utf8.hpp"

namespace magnetar::nodes {
namespace {

// The byte of the escape that starts the text.
std::optional<std::uint8_t> escaped_byte(std::string_view text) {
  if (text.size() < 3) return std::nullopt;
  return ascii::to_number<std::uint8_t>(text.substr(1, 2), 16);
}

}  // namespace

String percent_encoded(std::string_view text, std::string_view kept) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  TextBuilder result;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char c = text[0];
    if (ascii::is_alphanumeric(c) || std::string_view("-._~").contains(c) ||
        (kept.contains(c) && (c != '%' || escaped_byte(text)))) {
      result.add_byte(c);
    } else {
      const auto byte = static_cast<unsigned char>(c);
      for (const char one : {'%', digits[byte >> 4], digits[byte & 15]}) result.add_byte(one);
    }
  }
  return result.finish();
}

std::optional<String> percent_decoded(std::string_view text, bool plus_is_space) {
  std::string bytes;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text[0] != '%') {
      bytes += plus_is_space && text[0] == '+' ? ' ' : text[0];
      continue;
    }
    const std::optional<std::uint8_t> byte = escaped_byte(text);
    if (!byte) return std::nullopt;
    bytes += static_cast<char>(*byte);
    text.remove_prefix(2);
  }
  if (utf8::find_invalid(bytes)) return std::nullopt;
  return std::string_view(bytes);
}

}  // namespace magnetar::nodes
