#include <fmt/format.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>

#include "import/pictures/picture.hpp"

namespace magnetar::import {
namespace {

using namespace std::string_view_literals;

constexpr int most_scans = 500;  // far more than any encoder writes

// 0 beyond the end.
std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t size,
                      bool is_big = true) {
  std::size_t number = 0;
  for (std::size_t i = 0; i < size && at + size <= bytes.size(); ++i) {
    number = number << 8 | static_cast<std::uint8_t>(bytes[at + (is_big ? i : size - 1 - i)]);
  }
  return number;
}

// What follows the label, in the first of the header's segments that has it.
std::optional<std::string_view> segment(std::string_view bytes, std::size_t marker,
                                        std::string_view label) {
  constexpr std::size_t start_of_scan = 0xFFDA;
  for (std::size_t at = 2; at + 4 <= bytes.size() && number_at(bytes, at, 2) != start_of_scan;) {
    const std::size_t size = std::max<std::size_t>(number_at(bytes, at + 2, 2), 2);
    const std::string_view content = bytes.substr(at + 4, size - 2);
    if (number_at(bytes, at, 2) == marker && content.starts_with(label))
      return content.substr(label.size());
    at += 2 + size;
  }
  return std::nullopt;
}

// From 1 to 8, as EXIF counts them.
std::size_t orientation_of(std::string_view bytes) {
  constexpr std::size_t orientation_tag = 0x112;
  constexpr std::size_t entry_size = 12;
  const std::string_view tiff = segment(bytes, 0xFFE1, "Exif\0\0"sv).value_or("");
  const bool is_big = tiff.starts_with("MM");
  const std::size_t table = number_at(tiff, 4, 4, is_big);
  for (std::size_t i = 0; i < number_at(tiff, table, 2, is_big); ++i) {
    const std::size_t entry = table + 2 + i * entry_size;
    if (number_at(tiff, entry, 2, is_big) == orientation_tag)
      return number_at(tiff, entry + 8, 2, is_big);
  }
  return 1;
}

frame::Texture turned(frame::Texture stored, std::size_t orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool swaps = orientation >= 5;
  const bool flips_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool flips_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  frame::Texture shown = swaps ? blank_picture(stored.height, stored.width)
                               : blank_picture(stored.width, stored.height);
  for (std::size_t y = 0; y < shown.height; ++y) {
    for (std::size_t x = 0; x < shown.width; ++x) {
      std::size_t column = swaps ? y : x;
      std::size_t row = swaps ? x : y;
      if (flips_x) column = stored.width - 1 - column;
      if (flips_y) row = stored.height - 1 - row;
      std::copy_n(&stored.pixels[4 * (row * stored.width + column)], 4,
                  &shown.pixels[4 * (y * shown.width + x)]);
    }
  }
  return shown;
}

// Adobe's programs store how much paper shows, and others how much ink there is.
void ink_to_light(std::vector<std::uint8_t>& pixels, bool is_adobe) {
  for (std::size_t i = 0; i < pixels.size(); i += 4) {
    const auto paper = [&](std::size_t k) { return is_adobe ? pixels[k] : 255 - pixels[k]; };
    for (std::size_t k = i; k < i + 3; ++k) {
      pixels[k] = static_cast<std::uint8_t>((paper(k) * paper(i + 3) + 127) / 255);
    }
    pixels[i + 3] = 255;
  }
}

// Cameras and scanners often give cause for these, and no pixel is lost.
bool is_harmless(std::string_view warning) {
  return std::ranges::any_of(std::array{"extraneous bytes", "JFIF", "Invalid SOS", "ICC"},
                             [&](const char* part) { return warning.contains(part); });
}

}  // namespace

frame::Texture read_jpeg(std::string_view bytes, Orientation orientation) {
  const std::unique_ptr<void, void (*)(void*)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  void* reader = owner.get();
  if (reader == nullptr) throw std::bad_alloc();
  const auto require = [&](int status) {
    if (status == 0) return;
    const bool is_warning = tj3GetErrorCode(reader) == TJERR_WARNING;
    const std::string_view fault = tj3GetErrorStr(reader);
    if (!is_warning || !is_harmless(fault)) throw Refusal(fmt::format("is damaged: {}", fault));
  };
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  require(tj3Set(reader, TJPARAM_SCANLIMIT, most_scans));
  require(tj3DecompressHeader(reader, data, bytes.size()));
  if (tj3Get(reader, TJPARAM_JPEGWIDTH) <= 0) throw Refusal("is damaged: it has no pixels");
  if (const int bits = tj3Get(reader, TJPARAM_PRECISION); bits != 8) {
    throw Refusal(fmt::format("is a JPEG of {} bits, which is not supported", bits),
                  "save it with 8 bits, or as a PNG");
  }
  frame::Texture texture =
      blank_picture(tj3Get(reader, TJPARAM_JPEGWIDTH), tj3Get(reader, TJPARAM_JPEGHEIGHT));
  const int space = tj3Get(reader, TJPARAM_COLORSPACE);
  const bool is_ink = space == TJCS_CMYK || space == TJCS_YCCK;
  require(tj3Decompress8(reader, data, bytes.size(), texture.pixels.data(), 0,
                         is_ink ? TJPF_CMYK : TJPF_RGBA));
  if (is_ink) ink_to_light(texture.pixels, segment(bytes, 0xFFEE, "Adobe").has_value());
  return turned(std::move(texture),
                orientation == Orientation::as_shown ? orientation_of(bytes) : 1);
}

}  // namespace magnetar::import
