#pragma once

#include <vector>

#include "renderer/gpu/stream.hpp"
#include "renderer/scene/eye.hpp"

namespace magnetar::renderer {

// The directional light that has shadows, or else the first.
struct Sun {
  Lanes toward{0, 1, 0, 0};
  Lanes color{};
  float shadow_distance = 0;
};

// Finds which point and spot lights may reach each part of the view. It is cut into columns, rows
// and slices of depth, each with a bit for each light, and a fragment shades the lights that are in
// all three of its own. So there is no limit to run into, in all or in one place.
class LightBins {
 public:
  static constexpr std::uint32_t bin_count = 32;  // on each axis

  void fill(Commands& commands, const frame::Frame& frame, const Eye& eye, float exposure,
            float moment);
  void bind(Pass& pass) const;

  [[nodiscard]] const Sun& sun() const { return sun_; }
  // Other than the sun.
  [[nodiscard]] std::uint32_t directional_count() const {
    return static_cast<std::uint32_t>(records_.size() - balls_.size());
  }
  [[nodiscard]] std::uint32_t words() const {
    return static_cast<std::uint32_t>((balls_.size() + 31) / 32);
  }
  // Times the root of a depth, it is that depth's slice.
  [[nodiscard]] float slice_scale() const { return slice_scale_; }

 private:
  struct Record {
    Lanes position_and_reach;  // 1 over the range squared; or the way to a directional light
    // The cone lets through `dot(to_light, cone_axis) + cone_offset`, from 0 to 1. A point
    // light has a vast offset.
    Lanes color_and_cone_offset;
    Lanes cone_axis;
  };

  void add_directional(const frame::Frame& frame, float exposure, float moment);
  void add_lamp(const frame::Light& light, const Eye& eye, float exposure, float moment);
  void sort_into_bins(const Eye& eye);

  Sun sun_;
  std::vector<Record> records_;  // the directional ones first
  std::vector<Ball> balls_;      // for the others
  std::vector<std::uint32_t> bins_;
  float slice_scale_ = 0;
  Stream record_stream_{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};
  Stream bin_stream_{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};
};

}  // namespace magnetar::renderer
