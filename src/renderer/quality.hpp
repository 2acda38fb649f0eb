#pragma once

#include <array>
#include <cstddef>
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

// For a window that the processor draws. The scene's pixels follow the frame rate, to keep that
// from 25 to 45 a second if they can.
class SoftwareQuality {
 public:
  [[nodiscard]] Quality get() const { return {steps[step_], 2, 1024, 4, false}; }
  // Takes the time from one picture to the next.
  void note(double seconds);

 private:
  // Each is about 1.6 times the last, so a step up cannot be too slow at once.
  static constexpr std::array<std::uint32_t, 6> steps{640 * 360,  800 * 450,  1008 * 567,
                                                      1280 * 720, 1600 * 900, 1920 * 1080};

  std::size_t step_ = 1;
  std::array<double, 15> times_{};
  std::size_t count_ = 0;
};

}  // namespace magnetar::renderer
