#pragma once

#include "visuals/show/places.hpp"

namespace magnetar::visuals {

// The lights and the sky, or daylight for a scene that has not chosen its own.
void publish_lighting(const Pools& pools, Places& places, frame::Frame& frame);

}  // namespace magnetar::visuals
