#include "core/base64.hpp"

#include <openssl/evp.h>

#include <algorithm>

namespace magnetar {
namespace {

// OpenSSL counts in ints. This is whole groups, both of three bytes and of four digits.
constexpr std::size_t block = 12 << 16;

bool convert(std::string_view from, std::string& to,
             int (*step)(unsigned char*, const unsigned char*, int)) {
  auto* out = reinterpret_cast<unsigned char*>(to.data());
  for (std::size_t at = 0; at < from.size(); at += block) {
    const int written = step(out, reinterpret_cast<const unsigned char*>(from.data() + at),
                             static_cast<int>(std::min(block, from.size() - at)));
    if (written < 0) return false;
    out += written;
  }
  return true;
}

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  convert(bytes, text, EVP_EncodeBlock);
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string digits(text.substr(0, text.find_last_not_of('=') + 1));
  if (digits.size() % 4 == 1 || digits.contains('=')) return std::nullopt;
  const std::size_t size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  std::string bytes(digits.size() / 4 * 3, '\0');
  if (!convert(digits, bytes, EVP_DecodeBlock)) return std::nullopt;
  bytes.resize(size);
  return bytes;
}

}  // namespace magnetar
