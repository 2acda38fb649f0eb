#pragma once

#include <SDL3/SDL_events.h>

#include "input/sources/input_queue.hpp"

namespace magnetar::input {

// Pushes what a keyboard, mouse, gamepad or focus event means, and ignores any other. It calls
// nothing in SDL, so any thread may use it.
void push_sdl_event(const SDL_Event& event, InputQueue& queue);

}  // namespace magnetar::input
