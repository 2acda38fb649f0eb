#pragma once

// What a player, or another subsystem, asks of this one. See docs/visuals.md.

#include "frame/frame.hpp"
#include "magnetar/entity.hpp"

namespace magnetar {
class World;
}

namespace magnetar::visuals {

// Among `GameOptions::subsystem_options`, it says that frames will be published. Without it there
// are no particles and no debug lines. It never changes how a game goes.
struct Watched {};

// Fills in a cleared frame's screen and 3D scene. Call it between ticks. What has moved since the
// frame of the tick before is given with both its places.
void publish(World& world, frame::Frame& frame);

// For adding to the frame that was just published: where an entity is in it, and was in the last
// one, if it was asked for then too. Its numbers are finite.
frame::Moving<Transform> published_place(World& world, Entity entity);

// The active camera as it is now, or the default view. A game may depend on it.
frame::Camera current_camera(const World& world);

// Whether neither the entity nor any above it is hidden by its Visibility.
bool is_shown(const World& world, Entity entity);

}  // namespace magnetar::visuals
