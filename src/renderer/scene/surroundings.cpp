#include "renderer/scene/surroundings.hpp"

namespace magnetar::renderer {
namespace {

// The integrals from 0 to 1 of (1 - y)^power times the first three Legendre polynomials.
Lanes moments(float power) {
  const float plain = 1 / (power + 1);
  const float linear = plain / (power + 2);
  const float square = 2 * linear / (power + 3);
  return Lanes{plain, linear, 1.5F * square - 0.5F * plain, 0};
}

// The gradient of `sky_color` in shaders/surroundings.glsl, as three bands of spherical harmonics
// that are convolved with the cosine.
std::array<Lanes, 3> irradiance_of(Lanes zenith, Lanes horizon, Lanes ground) {
  const Lanes mirror{1, -1, 1, 0};
  const Lanes of_zenith = moments(0) - moments(3);
  const Lanes of_horizon = moments(3) + moments(9) * mirror;
  const Lanes of_ground = (moments(0) - moments(9)) * mirror;
  const auto band = [&](int at, float weight) {
    return (zenith * of_zenith[at] + horizon * of_horizon[at] + ground * of_ground[at]) * weight;
  };
  const Lanes second = band(2, 0.625F);
  return {band(0, 0.5F) - second * 0.5F, band(1, 1), second * 1.5F};
}

}  // namespace

Surroundings::Surroundings(const frame::Environment& environment, const Eye& eye, float exposure)
    : forward_and_is_orthographic(with_w(eye.forward, eye.is_orthographic ? 1 : 0)) {
  // Parallel rays would all meet the sky in one colour, so there it is seen as through a lens.
  const Lanes extent = eye.is_orthographic ? eye.extent / (2 * eye.extent.y) : eye.extent;
  across_and_exposure = with_w(eye.right * extent.x, exposure);
  upward_and_fog = with_w(eye.up * extent.y, within(environment.fog, 0, 1e6F));

  const auto exposed = [&](Vec3 color) { return sane_color(lanes(color)) * exposure; };
  const float sky_light = within(environment.sky_light, 0, 1e6F);
  zenith_and_sky_light = with_w(exposed(environment.zenith), sky_light);
  horizon = exposed(environment.horizon);
  ground = exposed(environment.ground);
  ambient = exposed(environment.ambient);
  irradiance = irradiance_of(exposed(environment.zenith) * sky_light, horizon * sky_light,
                             ground * sky_light);
  irradiance[0] += ambient;
}

void Surroundings::add_lights(const LightBins& lights, const Cascades& shadows, Size scene) {
  to_sun = lights.sun().toward;
  sun_color = lights.sun().color;
  to_sun_space = shadows.to_sun_space;
  cascades = shadows.to_map;
  cascade_ends = shadows.ends;
  shadow_distance_count_and_size = Lanes{shadows.distance, static_cast<float>(shadows.count),
                                         static_cast<float>(shadows.size), 0};
  bin_scale = {LightBins::bin_count / static_cast<float>(scene.width),
               LightBins::bin_count / static_cast<float>(scene.height), lights.slice_scale()};
  directional_count = lights.directional_count();
  bin_words = lights.words();
}

}  // namespace magnetar::renderer
