#include <png.h>
#include <turbojpeg.h>

#include "import/importing.hpp"

namespace magnetar::testing {
namespace {

using namespace std::string_literals;
using Bytes = std::vector<std::uint8_t>;
using Pictures = Importing;

// Two pixels in a row. Its gamma would brighten them, if it were heeded.
std::string two_pixels(int type, int depth, Bytes row, int interlace = PNG_INTERLACE_NONE) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp to, png_bytep bytes, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(to))->append(bytes, bytes + size);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, 2, 1, depth, type, interlace, 0, 0);
  png_set_gAMA(png, info, 1);
  if (type == PNG_COLOR_TYPE_PALETTE) {
    const png_color palette[] = {{10, 20, 30}, {40, 50, 60}};
    const png_byte alpha = 70;
    png_set_PLTE(png, info, palette, 2);
    png_set_tRNS(png, info, &alpha, 1, nullptr);
  }
  png_write_info(png, info);
  png_bytep rows = row.data();
  png_write_image(png, &rows);
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return file;
}

// 16 by 8, of which the left half has the first pixel and the right half the second.
std::string jpeg_of(int format, const Bytes& left, const Bytes& right,
                    bool is_progressive = false) {
  Bytes pixels;
  for (int i = 0; i < 16 * 8; ++i) pixels.append_range(i % 16 < 8 ? left : right);
  tjhandle writer = tj3Init(TJINIT_COMPRESS);
  tj3Set(writer, TJPARAM_QUALITY, 100);
  tj3Set(writer, TJPARAM_SUBSAMP, format == TJPF_GRAY ? TJSAMP_GRAY : TJSAMP_444);
  tj3Set(writer, TJPARAM_PROGRESSIVE, is_progressive ? 1 : 0);
  unsigned char* bytes = nullptr;
  std::size_t size = 0;
  tj3Compress8(writer, pixels.data(), 16, 0, 8, format, &bytes, &size);
  std::string file(bytes, bytes + size);
  tj3Free(bytes);
  tj3Destroy(writer);
  return file;
}

void expect_corners(const frame::Texture& texture, const Bytes& first, const Bytes& last) {
  ASSERT_FALSE(texture.pixels.empty());
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_NEAR(texture.pixels[i], first[i], 2);
    EXPECT_NEAR(texture.pixels[texture.pixels.size() - 4 + i], last[i], 2);
  }
}

TEST_F(Pictures, EveryKindOfPngBecomesRgba) {
  const auto read = [&](const auto&... kind) { return texture(two_pixels(kind...)).pixels; };
  EXPECT_EQ(read(PNG_COLOR_TYPE_GRAY, 1, Bytes{0x80}), (Bytes{255, 255, 255, 255, 0, 0, 0, 255}));
  EXPECT_EQ(read(PNG_COLOR_TYPE_GRAY, 2, Bytes{0x60}),
            (Bytes{85, 85, 85, 255, 170, 170, 170, 255}));
  EXPECT_EQ(read(PNG_COLOR_TYPE_GRAY, 16, Bytes{64, 64, 9, 9}),
            (Bytes{64, 64, 64, 255, 9, 9, 9, 255}));
  EXPECT_EQ(read(PNG_COLOR_TYPE_GRAY_ALPHA, 8, Bytes{1, 2, 3, 4}), (Bytes{1, 1, 1, 2, 3, 3, 3, 4}));
  EXPECT_EQ(read(PNG_COLOR_TYPE_PALETTE, 4, Bytes{0x10}), (Bytes{40, 50, 60, 255, 10, 20, 30, 70}));
  EXPECT_EQ(read(PNG_COLOR_TYPE_RGB, 8, Bytes{1, 2, 3, 4, 5, 6}, PNG_INTERLACE_ADAM7),
            (Bytes{1, 2, 3, 255, 4, 5, 6, 255}));
  EXPECT_EQ(read(PNG_COLOR_TYPE_RGBA, 16, Bytes{1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 0, 0}),
            (Bytes{1, 2, 3, 4, 5, 6, 7, 0}));
}

TEST_F(Pictures, EveryKindOfJpegBecomesRgbaWhateverItsSuffix) {
  for (const bool is_progressive : {false, true}) {
    expect_corners(texture(jpeg_of(TJPF_RGB, {200, 10, 90}, {0, 99, 250}, is_progressive)),
                   {200, 10, 90, 255}, {0, 99, 250, 255});
  }
  expect_corners(texture(jpeg_of(TJPF_GRAY, {30}, {220})), {30, 30, 30, 255}, {220, 220, 220, 255});
  // As Adobe stores them, 255 is no ink: pure cyan, and then half black.
  expect_corners(texture(jpeg_of(TJPF_CMYK, {0, 255, 255, 255}, {255, 255, 255, 128})),
                 {0, 255, 255, 255}, {128, 128, 128, 255});
}

TEST_F(Pictures, AJpegIsTurnedAsItsCameraSays) {
  const Bytes dark{0, 0, 0, 255};
  const Bytes light{255, 255, 255, 255};
  for (char orientation = 1; orientation <= 8; ++orientation) {
    const std::string exif =
        "\xFF\xE1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s +
        orientation + "\0\0\0\0\0\0"s;
    const frame::Texture shown = texture(jpeg_of(TJPF_GRAY, {0}, {255}).insert(2, exif));
    EXPECT_EQ(shown.width, orientation <= 4 ? 16 : 8);
    // Where EXIF puts the stored left edge: on the left or at the top, or else opposite.
    const bool is_left_first = "14 56"s.contains(static_cast<char>('0' + orientation));
    expect_corners(shown, is_left_first ? dark : light, is_left_first ? light : dark);
  }
}

TEST_F(Pictures, WhatCannotBeUsedIsRefusedWithItsReason) {
  const std::string png = png_of({1, 2, 3, 4});
  const std::string jpeg = jpeg_of(TJPF_RGB, {1, 2, 3}, {200, 5, 6});
  for (const auto& [bytes, reason] : std::vector<std::pair<std::string, std::string>>{
           {"", "is empty"},
           {"GIF89a", "is neither a PNG nor a JPEG"},
           {"version https://git-lfs.github.com/spec/v1", "is only a Git LFS pointer"},
           {png.substr(0, png.size() - 20), "is damaged: it is cut short"},
           {jpeg.substr(0, jpeg.size() - 6), "is damaged: Premature end"},
           {jpeg.substr(0, 30), "is damaged"},
           {png_of(Bytes(4 * 8193)), "is 8193 by 1 pixels, but no side may be longer than 8192"}}) {
    EXPECT_EQ(texture(bytes).width, 0);
    EXPECT_THAT(notes, HasSubstr("error: " + reason));
  }
}

}  // namespace
}  // namespace magnetar::testing
