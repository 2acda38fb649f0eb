#pragma once

#include <cstdint>
#include <string_view>

#include "frame/texture.hpp"
#include "import/sources.hpp"

namespace magnetar::import {

enum class Orientation : std::uint8_t {
  as_shown,   // turned as a JPEG's EXIF data say
  as_stored,  // as modelling programs lay it over their uvs
};

// Each of these may throw a `Refusal`. Colour profiles are ignored, as glTF requires.
frame::Texture read_picture(std::string_view bytes, Orientation orientation);
frame::Texture read_png(std::string_view bytes);
frame::Texture read_jpeg(std::string_view bytes, Orientation orientation);
frame::Texture blank_picture(std::uint32_t width, std::uint32_t height);

}  // namespace magnetar::import
