#pragma once

#include <memory>

#include "playthrough/display.hpp"

namespace magnetar::player {

// Shows a game with the renderer, in a window or a screenshot. Until one of those is asked for, it
// has started nothing. Use it on the main thread.
std::unique_ptr<playthrough::Display> make_display();

}  // namespace magnetar::player
