#include "cooking/font_file.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/git_traces.hpp"

namespace magnetar::cooking {
namespace {

using namespace std::string_view_literals;

constexpr std::array signatures{"\0\1\0\0"sv, "OTTO"sv, "true"sv, "ttcf"sv};
constexpr std::size_t header_size = 12;
constexpr std::size_t entry_size = 16;

// What lies past the end counts as nothing.
std::uint64_t number_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint64_t number = 0;
  for (const char byte : bytes.substr(std::min(offset, bytes.size()), size))
    number = number << 8 | static_cast<std::uint8_t>(byte);
  return number;
}

// Of a collection, only the first font is used.
bool has_all_tables(std::string_view bytes) {
  const std::size_t start = bytes.starts_with("ttcf") ? number_at(bytes, header_size, 4) : 0;
  const std::size_t end = start + header_size + number_at(bytes, start + 4, 2) * entry_size;
  if (end > bytes.size()) return false;
  for (std::size_t entry = start + header_size; entry < end; entry += entry_size) {
    if (number_at(bytes, entry + 8, 4) + number_at(bytes, entry + 12, 4) > bytes.size())
      return false;
  }
  return true;
}

}  // namespace

std::expected<void, std::string> check_font(std::string_view bytes) {
  if (is_lfs_pointer(bytes)) return std::unexpected(lfs_pointer_phrase);
  if (!std::ranges::contains(signatures, bytes.substr(0, 4)))
    return std::unexpected("is not a TrueType or OpenType font");
  if (!has_all_tables(bytes)) return std::unexpected("is damaged: it is cut short");
  return {};
}

}  // namespace magnetar::cooking
