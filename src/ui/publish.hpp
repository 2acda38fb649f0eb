#pragma once

#include "frame/frame.hpp"
#include "magnetar/world.hpp"

namespace magnetar::ui {

// Adds the world's widgets to the frame. It changes nothing that a game can observe, and does
// nothing unless the subsystem is running.
void publish(World& world, frame::Frame& frame);

}  // namespace magnetar::ui
