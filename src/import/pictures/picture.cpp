#include "import/pictures/picture.hpp"

#include <fmt/format.h>

namespace magnetar::import {

frame::Texture read_picture(std::string_view bytes, Orientation orientation) {
  if (bytes.starts_with("\x89PNG")) return read_png(bytes);
  if (bytes.starts_with("\xFF\xD8")) return read_jpeg(bytes, orientation);
  throw Refusal("is neither a PNG nor a JPEG picture", "save it as one of those");
}

frame::Texture blank_picture(std::uint32_t width, std::uint32_t height) {
  if (width == 0 || height == 0) throw Refusal("is damaged: it has no pixels");
  if (width > frame::largest_texture || height > frame::largest_texture) {
    throw Refusal(fmt::format("is {} by {} pixels, but no side may be longer than {}", width,
                              height, frame::largest_texture),
                  "scale it down");
  }
  return {width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
}

}  // namespace magnetar::import
