#include "renderer/scene/light_bins.hpp"

#include <numbers>

#include "renderer/scene/pose.hpp"

namespace magnetar::renderer {
namespace {

using frame::Light;

Lanes color_of(const Light& light, float exposure) {
  return sane_color(lanes(light.color)) * exposure;
}

// The planes between columns or rows, facing along `axis`.
std::array<Lanes, LightBins::bin_count + 1> dividers(const Eye& eye, Lanes axis, float extent) {
  std::array<Lanes, LightBins::bin_count + 1> planes{};
  for (std::size_t at = 0; at < planes.size(); ++at) {
    const float aside = extent * (static_cast<float>(at) * 2 / LightBins::bin_count - 1);
    planes[at] = eye.is_orthographic ? with_w(axis, -aside)
                                     : (axis - eye.forward * aside) / std::sqrt(1 + aside * aside);
  }
  return planes;
}

}  // namespace

void LightBins::fill(Commands& commands, const frame::Frame& frame, const Eye& eye, float exposure,
                     float moment) {
  records_.clear();
  balls_.clear();
  add_directional(frame, exposure, moment);
  for (const Light& light : frame.lights) {
    if (light.kind != Light::Kind::directional) add_lamp(light, eye, exposure, moment);
  }
  sort_into_bins(eye);
  record_stream_.fill(commands, records_);
  bin_stream_.fill(commands, bins_);
}

void LightBins::bind(Pass& pass) const {
  const std::array buffers{record_stream_.buffer(), bin_stream_.buffer()};
  SDL_BindGPUFragmentStorageBuffers(pass.get(), 0, buffers.data(), buffers.size());
}

void LightBins::add_directional(const frame::Frame& frame, float exposure, float moment) {
  sun_ = {};
  bool has_sun = false;
  for (const Light& light : frame.lights) {
    const Lanes color = color_of(light, exposure);
    if (light.kind != Light::Kind::directional || largest(color) == 0) continue;
    Sun other{-Pose(light.place, moment).forward(), color, within(light.shadow_distance, 0, vast)};
    if (!has_sun || (other.shadow_distance > 0 && sun_.shadow_distance == 0))
      std::swap(sun_, other);
    if (has_sun) records_.push_back({other.toward, other.color});
    has_sun = true;
  }
}

void LightBins::add_lamp(const Light& light, const Eye& eye, float exposure, float moment) {
  const Pose pose(light.place, moment);
  const Lanes position = pose.position - eye.position;
  const Lanes color = color_of(light, exposure);
  const float range = within(light.range, 0, 1e9F);
  if (!is_finite(position) || largest(color) == 0 || range < 1e-6F) return;

  Record record{with_w(position, 1 / (range * range)), with_w(color, vast)};
  Ball ball{position, range};
  if (light.kind == Light::Kind::spot) {
    const float outer = std::cos(within(light.outer_angle, 0, std::numbers::pi_v<float>));
    const float inner = std::cos(within(light.inner_angle, 0, std::numbers::pi_v<float>));
    const float sharpness = 1 / std::max(inner - outer, 1e-4F);
    record.cone_axis = -pose.forward() * sharpness;
    record.color_and_cone_offset.w = -outer * sharpness;
    // A narrow cone fits in a smaller ball, through its tip and its rim.
    if (outer > 0.5F) ball = {position + pose.forward() * (range / 2 / outer), range / 2 / outer};
  }
  if (!eye.may_see(ball)) return;
  records_.push_back(record);
  balls_.push_back(ball);
}

void LightBins::sort_into_bins(const Eye& eye) {
  bins_.assign(std::size_t{words()} * 3 * bin_count, 0);
  if (balls_.empty()) return;
  float deepest = 1e-3F;
  for (const Ball& ball : balls_)
    deepest = std::max(deepest, eye.depth_of(ball.centre) + ball.radius);
  // The last slice takes all that is beyond the lights, and so is empty.
  slice_scale_ = (bin_count - 1) / std::sqrt(std::min(deepest, eye.far) * 1.001F);

  std::array planes{dividers(eye, eye.right, eye.extent.x), dividers(eye, -eye.up, eye.extent.y),
                    std::array<Lanes, bin_count + 1>{}};
  for (std::uint32_t at = 0; at <= bin_count; ++at) {
    const float root = static_cast<float>(at) / slice_scale_;
    planes[2][at] = with_w(eye.forward, -root * root);
  }

  for (std::size_t light = 0; light < balls_.size(); ++light) {
    const Lanes centre = with_w(balls_[light].centre, 1);
    const float radius = balls_[light].radius;
    std::uint32_t* bin = &bins_[light / 32 * 3 * bin_count];
    for (const auto& axis : planes) {
      for (std::uint32_t at = 0; at < bin_count; ++at, ++bin) {
        if (dot(axis[at], centre) > -radius && dot(axis[at + 1], centre) < radius)
          *bin |= 1U << (light % 32);
      }
    }
  }
}

}  // namespace magnetar::renderer
