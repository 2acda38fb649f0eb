#pragma once

#include "input/sources/input_queue.hpp"
#include "live/messages.hpp"

namespace magnetar::watch {

// The two ends of input's way from the window's queue to the game's.
live::Input take_input(input::InputQueue& queue);
void push_input(const live::Input& input, input::InputQueue& queue);

}  // namespace magnetar::watch
