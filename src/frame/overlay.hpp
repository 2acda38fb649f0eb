#pragma once

#include "magnetar/vectors.hpp"

namespace magnetar::frame {

// A corner of a triangle that is drawn over all of a frame, such as part of an editor's gizmo.
struct OverlayPoint {
  Vec2 position;  // on the frame's screen
  Color color;    // sRGB
};

}  // namespace magnetar::frame
