#include "picture/png.hpp"

#include <fmt/format.h>
#include <png.h>

namespace magnetar::frame {

std::expected<std::string, std::string> encode_png(const Texture& texture) {
  if (texture.pixels.empty() ||
      texture.pixels.size() != std::size_t{4} * texture.width * texture.height) {
    return std::unexpected(fmt::format("{} bytes are no picture of {} by {}", texture.pixels.size(),
                                       texture.width, texture.height));
  }
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = texture.width,
                  .height = texture.height,
                  .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  const void* pixels = texture.pixels.data();
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, nullptr) == 0) {
    return std::unexpected(image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace magnetar::frame
