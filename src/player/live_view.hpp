#pragma once

#include "game/game_thread.hpp"
#include "player/screen.hpp"

namespace magnetar::player {

// Ticks the game on its own thread, and draws it on this one as often as the window takes a
// picture, until either ends. SDL wants a window's events and pictures on the thread that made it.
Screen::Result show_live(Game& game, GameThreadOptions options, Screen& screen);

}  // namespace magnetar::player
