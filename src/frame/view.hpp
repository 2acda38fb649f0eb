#pragma once

#include <optional>

#include "frame/frame.hpp"

namespace magnetar::frame {

// Where something is at a `moment` from 0, a tick before, to 1, now. At 1 it is exactly `now`.
Vec3 at(const Moving<Vec3>& position, float moment);
Transform at(const Moving<Transform>& place, float moment);

// Between the world and the screen, whose points count right and down from its top left. Every
// machine gives the same results, so a game may depend on them.
class View {
 public:
  struct Ray {
    Vec3 origin;
    Vec3 direction;  // of length 1
  };

  View(const Camera& camera, Vec2 screen, float moment = 1);

  // Nothing for a point that is behind the camera.
  [[nodiscard]] std::optional<Vec2> to_screen(Vec3 point) const;
  [[nodiscard]] Ray ray_through(Vec2 point) const;

 private:
  Transform place_;
  Vec2 screen_;
  bool is_orthographic_;
  float unit_;  // a unit of the screen, in metres, as seen a metre away
};

}  // namespace magnetar::frame
