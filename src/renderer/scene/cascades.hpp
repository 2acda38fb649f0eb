#pragma once

#include "renderer/quality.hpp"
#include "renderer/scene/eye.hpp"

namespace magnetar::renderer {

// Cuts the view into slices by depth, and lays a square shadow map over each. A square's size does
// not change as the camera turns, and it moves by whole texels, so shadows' edges keep still.
struct Cascades {
  static constexpr std::uint32_t limit = 4;

  // With no shadows.
  Cascades() = default;
  Cascades(const Eye& eye, Lanes to_sun, float reach, const Quality& quality);

  // A bit for each cascade on which the ball's shadow may fall, from however near the sun.
  [[nodiscard]] unsigned shaded_by(const Ball& ball) const {
    const Lanes at = moved(to_sun_space, ball.centre);
    const Lanes low = at - ball.radius;
    const Lanes high = at + ball.radius;
    return bits((high.x > lows[0]) & (high.y > lows[1]) & (high.z > lows[2]) & (low.x < highs[0]) &
                (low.y < highs[1]));
  }
  [[nodiscard]] Matrix to_clip(std::uint32_t cascade) const;

  std::uint32_t count = 0;
  std::uint32_t size = 0;
  float distance = 0;
  Lanes ends = all(vast);  // the depth at which each gives way to the next
  // There, x and y go across the map, and z towards the sun.
  Matrix to_sun_space{};
  // A point of the sun's space, times w and plus the rest, goes from 0 to 1 within a cascade.
  Matrix to_map{};
  // For x, y and z in the sun's space, the bounds of each slice.
  Matrix lows{all(INFINITY), all(INFINITY), all(INFINITY), all(INFINITY)};
  Matrix highs{};
};

}  // namespace magnetar::renderer
