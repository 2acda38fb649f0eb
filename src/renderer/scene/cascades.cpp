#include "renderer/scene/cascades.hpp"

#include <algorithm>

namespace magnetar::renderer {
namespace {

constexpr float margin_texels = 6;  // for the snapping, the filter and the normal offset
constexpr float overlap = 0.9F;     // where shaders/shadow.glsl starts to blend into the next

// Between even steps and steps that grow with distance, as a pixel's footprint does.
float slice_end(const Eye& eye, float reach, float share) {
  const float even = std::lerp(eye.near, reach, share);
  if (eye.is_orthographic) return even;
  const float start = std::max(eye.near, reach / 50);
  return std::lerp(even, start * std::pow(reach / start, share), 0.6F);
}

// The smallest around a slice of the view.
Ball ball_around(const Eye& eye, float from, float to) {
  const float near_corner = dot(eye.extent_at(from), eye.extent_at(from));
  const float far_corner = dot(eye.extent_at(to), eye.extent_at(to));
  const float depth = std::min((from + to + (far_corner - near_corner) / (to - from)) / 2, to);
  return {eye.forward * depth, std::sqrt(far_corner + (to - depth) * (to - depth))};
}

// Moves a coordinate that counts from the eye onto a grid that is fixed in the world.
float snapped(float coordinate, Lanes axis, Lanes eye, double step) {
  const double origin = double{axis.x} * eye.x + double{axis.y} * eye.y + double{axis.z} * eye.z;
  return static_cast<float>(std::round((origin + coordinate) / step) * step - origin);
}

}  // namespace

Cascades::Cascades(const Eye& eye, Lanes to_sun, float reach, const Quality& quality)
    : distance(std::min(reach, eye.far)) {
  if (!(distance > eye.near * 1.01F + 1e-3F)) return;
  count = quality.cascades;
  size = quality.shadow_size;
  Lanes across = cross(std::abs(to_sun.y) < 0.999F ? Lanes{0, 1, 0, 0} : Lanes{0, 0, 1, 0}, to_sun);
  across /= length(across);
  const Lanes down = cross(across, to_sun);
  to_sun_space = transposed({across, down, to_sun, all(0)});

  const auto texels = static_cast<float>(size);
  float from = eye.near;
  for (std::uint32_t at = 0; at < count; ++at) {
    const float to =
        slice_end(eye, distance, static_cast<float>(at + 1) / static_cast<float>(count));
    const Ball ball = ball_around(eye, from, to);
    const float texel = 2 * ball.radius / (texels - 2 * margin_texels);
    const Lanes centre = moved(to_sun_space, ball.centre);
    const Lanes fixed{snapped(centre.x, across, eye.position, texel),
                      snapped(centre.y, down, eye.position, texel), centre.z, 0};
    const float scale = 1 / (texel * texels);
    to_map[at] = with_w(0.5F - fixed * scale, scale);
    if (at + 1 < count) ends[at] = to;

    Lanes low = all(INFINITY);
    Lanes high = -low;
    for (const float depth : {from, to}) {
      const Lanes extent = eye.extent_at(depth);
      const Lanes middle = moved(to_sun_space, eye.forward * depth);
      const Lanes spread = magnitudes(moved(to_sun_space, eye.right * extent.x)) +
                           magnitudes(moved(to_sun_space, eye.up * extent.y)) +
                           texel * margin_texels;
      low = least(low, middle - spread);
      high = most(high, middle + spread);
    }
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      lows[axis][at] = low[axis];
      highs[axis][at] = high[axis];
    }
    from = to * overlap;
  }
}

Matrix Cascades::to_clip(std::uint32_t cascade) const {
  const Lanes map = to_map[cascade];
  const Lanes stretch{2, -2, 1, 0};
  const Lanes scale = stretch * map.w;
  return {to_sun_space[0] * scale, to_sun_space[1] * scale, to_sun_space[2] * scale,
          map * stretch + Lanes{-1, 1, 0, 1}};
}

}  // namespace magnetar::renderer
