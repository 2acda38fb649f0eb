#pragma once

#include <cmath>

#include "frame/frame.hpp"
#include "renderer/scene/lanes.hpp"

namespace magnetar::renderer {

// What was nowhere a tick before is where it is now.
inline Lanes between(Lanes before, Lanes now, float moment) {
  const Lanes way = before - now;
  return magnitudes(way) < vast ? now + way * (1 - moment) : now;
}

// A place at a moment. It turns the short way round, along the chord: within a tick that looks the
// same as `frame::at`, and is many times faster.
struct Pose {
  Pose(const frame::Moving<Transform>& place, float moment)
      : position(between(lanes(place.before.position), lanes(place.now.position), moment)),
        scale(between(lanes(place.before.scale), lanes(place.now.scale), moment)) {
    const Lanes before = lanes(place.before.rotation);
    const Lanes now = lanes(place.now.rotation);
    rotation = unit_rotation(between(before * std::copysign(1.F, dot(before, now)), now, moment));
  }

  [[nodiscard]] Lanes forward() const { return turned(rotation, Lanes{0, 0, -1, 0}); }

  Lanes position;
  Lanes scale;
  Lanes rotation;
};

}  // namespace magnetar::renderer
