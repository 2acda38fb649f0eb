#pragma once

#include "playthrough/display.hpp"

namespace magnetar::shipped {

// A shipped game's `main`. A server has no display.
int run_game(int argc, const char* const* argv, playthrough::Display* display);

}  // namespace magnetar::shipped
