#pragma once

#include "renderer/scene/cascades.hpp"
#include "renderer/scene/light_bins.hpp"

namespace magnetar::renderer {

// What all of a picture's fragments share, as shaders/surroundings.glsl has it.
struct Surroundings {
  Surroundings(const frame::Environment& environment, const Eye& eye, float exposure);

  void add_lights(const LightBins& lights, const Cascades& shadows, Size scene);

  Lanes forward_and_is_orthographic;
  // From the middle of the sky to its edges.
  Lanes across_and_exposure;
  Lanes upward_and_fog;
  Lanes zenith_and_sky_light;
  Lanes horizon;
  Lanes ground;
  Lanes ambient;
  // The sky's and the ambient light on a surface, as a quadratic in its normal's height.
  std::array<Lanes, 3> irradiance{};
  Lanes to_sun{};
  Lanes sun_color{};
  Matrix to_sun_space{};
  Matrix cascades{};
  Lanes cascade_ends{};
  Lanes shadow_distance_count_and_size{};
  Vec3 bin_scale;
  std::uint32_t directional_count = 0;
  std::uint32_t bin_words = 0;
};

}  // namespace magnetar::renderer
