#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace magnetar::frame {

// A colour's channel from 0 to 1, as vertices and textures store it when it is not sRGB.
inline std::uint8_t linear_byte(float level) {
  return static_cast<std::uint8_t>(std::lrint(std::clamp(level, 0.F, 1.F) * 255));
}

}  // namespace magnetar::frame
