#include "core/text_encoding.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include "core/utf8.hpp"

namespace magnetar {
namespace {

// Every format of ours starts with an ASCII character, so UTF-16 without a mark shows a zero byte.
std::optional<std::endian> utf16_byte_order(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  if (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') return std::endian::little;
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') return std::endian::big;
  return std::nullopt;
}

std::optional<std::string> from_utf16(std::string_view bytes, std::endian order) {
  if (bytes.size() % 2 != 0) return std::nullopt;
  std::u16string units(bytes.size() / 2, u'\0');
  std::memcpy(units.data(), bytes.data(), bytes.size());
  if (order != std::endian::native) {
    for (char16_t& unit : units) unit = std::byteswap(unit);
  }
  // No text holds a NUL: this is UTF-32, or not text at all.
  if (units.contains(u'\0')) return std::nullopt;
  try {
    // The standard library's only UTF-16 decoder that is neither deprecated nor bound to a locale.
    const std::u8string text = std::filesystem::path(units).u8string();
    return std::string(text.begin(), text.end());
  } catch (const std::filesystem::filesystem_error&) {
    return std::nullopt;
  }
}

void normalise_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r') {
      text[kept++] = text[i];
    } else if (i + 1 == text.size() || text[i + 1] != '\n') {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

}  // namespace

std::expected<std::string, std::string> decode_text(std::string bytes) {
  if (const auto order = utf16_byte_order(bytes)) {
    auto decoded = from_utf16(bytes, *order);
    if (!decoded) return std::unexpected("is neither UTF-8 nor valid UTF-16; save it as UTF-8");
    bytes = std::move(*decoded);
  }
  if (bytes.starts_with(utf8::byte_order_mark)) bytes.erase(0, utf8::byte_order_mark.size());
  normalise_line_ends(bytes);
  if (const auto offset = utf8::find_invalid(bytes)) {
    const TextPosition position = utf8::position_at(bytes, *offset);
    return std::unexpected(
        fmt::format("is not valid UTF-8 at line {}, column {} (byte 0x{:02X}); save it as UTF-8",
                    position.line, position.column, static_cast<unsigned char>(bytes[*offset])));
  }
  return bytes;
}

}  // namespace magnetar
