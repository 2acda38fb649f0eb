#pragma once

#include "magnetar/entity.hpp"

namespace magnetar {
class World;
}

namespace magnetar::visuals {

// The entity whose Camera is in use, or none.
Entity find_viewpoint(const World& world);

}  // namespace magnetar::visuals
