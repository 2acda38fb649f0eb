#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace magnetar::frame {

inline constexpr std::uint32_t largest_texture = 8192;  // on each side

// A picture, which never changes once it is shared. Its use says whether it is sRGB: colours and
// emission are, normals and roughness are not.
struct Texture {
  enum class Wrap : std::uint8_t { repeat, clamp, mirror };

  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> pixels;  // RGBA with straight alpha, from the top left
  bool is_smooth = true;             // or else each pixel is a sharp square
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
};

// The bytes of a TrueType or OpenType file.
struct Font {
  std::string name;
  std::string bytes;
};

}  // namespace magnetar::frame
