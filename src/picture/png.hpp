#pragma once

#include <expected>
#include <string>

#include "frame/texture.hpp"

namespace magnetar::frame {

// The bytes of an sRGB PNG file, with 8 bits each of red, green, blue and alpha.
std::expected<std::string, std::string> encode_png(const Texture& texture);

}  // namespace magnetar::frame
