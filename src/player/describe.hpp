#pragma once

#include "frame/frame.hpp"
#include "magnetar/game.hpp"

// Each fills an empty frame, on the game's thread and between ticks.
namespace magnetar::player {

// What is still being imported is left out, and a bar shows how far that has got.
void describe_now(Game& game, frame::Frame& frame);
// Waits for all that it shows.
void describe_whole(Game& game, frame::Frame& frame);

}  // namespace magnetar::player
