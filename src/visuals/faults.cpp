// What may be wrong with each component. No message holds a value, so that one is reported once.

#include "maths/transcendental.hpp"
#include "visuals/animator.hpp"
#include "visuals/camera.hpp"
#include "visuals/light.hpp"
#include "visuals/material.hpp"
#include "visuals/particle_emitter.hpp"
#include "visuals/sky.hpp"
#include "visuals/state/ranges.hpp"

namespace magnetar::visuals {
namespace {

constexpr double smallest = 1e-6;
// People write pi to a few places, and may round it up.
constexpr double half_turn = maths::pi + 0.01;

}  // namespace

std::string_view Camera::fault() const {
  if (!is_within(field_of_view, smallest, 3.1))
    return "its field_of_view must be above 0 and at most 3.1, in radians";
  if (!is_within(height, smallest)) return "its height must be above 0, and at most a billion";
  if (!is_within(near_distance, smallest))
    return "its near_distance must be above 0, and at most a billion";
  if (!is_tame(far_distance) ||
      static_cast<float>(far_distance) <= static_cast<float>(near_distance))
    return "its far_distance must be above its near_distance, and at most a billion";
  if (!is_within(exposure, 0)) return "its exposure must be from 0 to a billion";
  return {};
}

std::string_view Light::fault() const {
  if (!is_tame(color)) return "its color holds a NaN or a huge number";
  if (!is_within(intensity, 0)) return "its intensity must be from 0 to a billion";
  if (!is_tame(direction)) return "its direction holds a NaN or a huge number";
  if (direction == Vec3()) return "its direction must not be zero";
  if (!is_within(range, 0)) return "its range must be from 0 to a billion";
  if (!is_within(inner_angle, 0, half_turn / 2))
    return "its inner_angle must be from 0 to 1.57, in radians";
  if (!is_within(outer_angle, 0, half_turn / 2))
    return "its outer_angle must be from 0 to 1.57, in radians";
  if (!is_within(shadow_distance, 0)) return "its shadow_distance must be from 0 to a billion";
  return {};
}

std::string_view Sky::fault() const {
  if (!is_tame(top_color)) return "its top_color holds a NaN or a huge number";
  if (!is_tame(horizon_color)) return "its horizon_color holds a NaN or a huge number";
  if (!is_tame(ground_color)) return "its ground_color holds a NaN or a huge number";
  if (!is_within(sky_light, 0)) return "its sky_light must be from 0 to a billion";
  if (!is_tame(ambient)) return "its ambient holds a NaN or a huge number";
  if (!is_within(fog, 0)) return "its fog must be from 0 to a billion";
  if (!is_within(bloom, 0)) return "its bloom must be from 0 to a billion";
  return {};
}

std::string_view Material::fault() const {
  if (!is_tame(color)) return "its color holds a NaN or a huge number";
  if (!is_tame(metallic)) return "its metallic is a NaN or a huge number";
  if (!is_tame(roughness)) return "its roughness is a NaN or a huge number";
  if (!is_tame(emissive)) return "its emissive holds a NaN or a huge number";
  if (!is_tame(emissive_strength)) return "its emissive_strength is a NaN or a huge number";
  if (!is_tame(tiling)) return "its tiling holds a NaN or a huge number";
  return {};
}

std::string_view Animator::fault() const {
  if (!is_tame(speed)) return "its speed is a NaN or a huge number";
  if (!is_tame(time)) return "its time is a NaN or a huge number";
  if (!is_tame(old_time)) return "its old_time is a NaN or a huge number";
  if (!is_within(old_weight, 0, 1)) return "its old_weight must be from 0 to 1";
  if (!is_within(fade_seconds, 0)) return "its fade_seconds must be from 0 to a billion";
  return {};
}

std::string_view ParticleEmitter::fault() const {
  if (!is_within(rate, 0)) return "its rate must be from 0 to a billion";
  if (start_burst < 0) return "its start_burst must not be negative";
  if (!is_within(lifetime, 0)) return "its lifetime must be from 0 to a billion";
  if (!is_tame(speed)) return "its speed is a NaN or a huge number";
  if (!is_within(variation, 0, 1)) return "its variation must be from 0 to 1";
  if (!is_tame(direction)) return "its direction holds a NaN or a huge number";
  if (!is_within(spread, 0, half_turn)) return "its spread must be from 0 to 3.14, in radians";
  if (!is_within(radius, 0)) return "its radius must be from 0 to a billion";
  if (!is_tame(gravity)) return "its gravity holds a NaN or a huge number";
  if (!is_within(drag, 0)) return "its drag must be from 0 to a billion";
  if (!is_within(start_size, 0)) return "its start_size must be from 0 to a billion";
  if (!is_within(end_size, 0)) return "its end_size must be from 0 to a billion";
  if (!is_tame(start_color)) return "its start_color holds a NaN or a huge number";
  if (!is_tame(end_color)) return "its end_color holds a NaN or a huge number";
  return {};
}

}  // namespace magnetar::visuals
