#include "blueprint/nodes/encoding/encoding.hpp"

#include <cstdint>
#include <optional>
#include <string>

#include "blueprint/nodes/encoding/bytes.hpp"
#include "blueprint/nodes/text/text_builder.hpp"
#include "core/ascii.hpp"

// OpenSSL's Base64 has no URL-safe form, and its decoder counts padding as data.
namespace magnetar::nodes {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view url_safe_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

}  // namespace

String hex_encode(Any<"T"> data) { return hex_digits(InputBytes(data).span()); }

bool hex_decode(std::string_view text, AnyOut<"T"> result) {
  if (text.size() % 2 != 0) return false;
  std::string bytes;
  for (; !text.empty(); text.remove_prefix(2)) {
    const std::optional<std::uint8_t> byte = ascii::to_number<std::uint8_t>(text.substr(0, 2), 16);
    if (!byte) return false;
    bytes += static_cast<char>(*byte);
  }
  return store_bytes(bytes, result);
}

String base64_encode(Any<"T"> data, bool url_safe) {
  const InputBytes input(data);
  const std::string_view digits = url_safe ? url_safe_digits : base64_digits;
  TextBuilder result;
  result.expect(4, input.span().size() / 3);
  std::uint32_t bits = 0;
  int count = 0;
  for (const unsigned char byte : input.span()) {
    bits = bits << 8 | byte;
    for (count += 8; count >= 6; count -= 6) result.add_byte(digits[bits >> (count - 6) & 63]);
  }
  if (count > 0) {
    result.add_byte(digits[bits << (6 - count) & 63]);
    if (!url_safe) result.add(count == 2 ? "==" : "=");
  }
  return result.finish();
}

bool base64_decode(std::string_view text, AnyOut<"T"> result) {
  std::string bytes;
  std::uint32_t bits = 0;
  int count = 0;
  int padding = 0;
  for (const char digit : text) {
    if (std::string_view(" \t\r\n").contains(digit)) continue;
    if (digit == '=') {
      ++padding;
      continue;
    }
    std::size_t value = base64_digits.find(digit);
    if (value == base64_digits.npos) value = url_safe_digits.find(digit);
    if (value == url_safe_digits.npos || padding > 0) return false;
    bits = bits << 6 | static_cast<std::uint32_t>(value);
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes += static_cast<char>(bits >> count);
    }
  }
  // A last group of one digit holds no byte. Each padding sign stands for two spare bits.
  if (count == 6 || (padding > 0 && padding != count / 2)) return false;
  return store_bytes(bytes, result);
}

}  // namespace magnetar::nodes
