#pragma once

#include <cstdint>

namespace magnetar::renderer {

struct Quality {
  std::uint32_t most_scene_pixels;  // beyond which the 3D layer is drawn smaller, and stretched
  std::uint32_t cascades;
  std::uint32_t shadow_size;   // of each cascade's side
  std::uint32_t bloom_shrink;  // how many times narrower than the scene its first level is
  // Multisampling, anisotropic and trilinear filtering, soft shadows and steadied highlights.
  bool is_fine;
};

inline constexpr Quality full_quality{UINT32_MAX, 4, 2048, 2, true};
// For a window that the processor draws.
inline constexpr Quality software_quality{854 * 480, 2, 1024, 4, false};

}  // namespace magnetar::renderer
