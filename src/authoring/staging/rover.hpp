#pragma once

#include "authoring/staging/art.hpp"
#include "frame/frame.hpp"
#include "maths/rotation.hpp"

namespace magnetar::authoring {

// The editor's own camera. It looks at a focus from a distance, and both orbits and flies.
struct Rover {
  [[nodiscard]] maths::Rotation turn() const { return maths::Rotation::of({pitch, yaw}); }
  [[nodiscard]] maths::Vec4d eye() const { return focus + turn() * maths::z_axis * distance; }
  [[nodiscard]] frame::Camera camera() const;
  // The axis, from 0 to 2, that the grid lies across.
  [[nodiscard]] std::size_t grid_normal() const;

  // These take the pointer's motion, in shares of the view's height.
  void orbit(Vec2 motion);
  void look_around(Vec2 motion);
  void pan(Vec2 motion);
  // In notches of a wheel, towards the focus.
  void zoom(double notches);
  // In metres: right, up in the world, and back.
  void fly(maths::Vec4d way);
  void show(const Bounds& bounds);
  void stand_at(const Transform& place);

  maths::Vec4d focus;
  double distance = 12;
  double pitch = -0.5;
  double yaw = 0.6;
  bool is_flat = false;  // orthographic
};

}  // namespace magnetar::authoring
