#pragma once

#include "frame/frame.hpp"
#include "renderer/scene/lanes.hpp"

namespace magnetar::renderer {

// As shaders/camera.glsl has it.
struct CameraUniform {
  Matrix to_clip;
  Lanes right;
  Lanes up;
};

// The camera at a moment, with numbers that make sense. All other positions in the renderer count
// from its `position`, so that they are precise however far it is from the origin.
struct Eye {
  Eye(const frame::Camera& camera, float aspect, float moment);

  [[nodiscard]] CameraUniform uniform() const;
  [[nodiscard]] float depth_of(Lanes point) const { return dot(point, forward); }
  // Half the width and height of what is seen at a depth.
  [[nodiscard]] Lanes extent_at(float depth) const {
    return is_orthographic ? extent : extent * depth;
  }
  [[nodiscard]] bool may_see(const Ball& ball) const {
    const Lanes least_distance = least(moved(sides, ball.centre), moved(ends, ball.centre));
    return bits(least_distance >= -ball.radius) == 15;
  }

  Lanes position;
  Lanes right;
  Lanes up;
  Lanes forward;
  Lanes extent;
  // Each takes a point to how far it is inside four of the planes that bound the view.
  Matrix sides;
  Matrix ends;
  float near;
  float far;
  bool is_orthographic;
};

}  // namespace magnetar::renderer
