#pragma once

#include <string_view>

#include "assets/assets.hpp"
#include "frame/frame.hpp"
#include "magnetar/game.hpp"

namespace magnetar::player {

// These fill an empty frame, on the game's thread and between ticks. The first leaves out what is
// still being imported, and the second waits for it.
void describe_now(Game& game, frame::Frame& frame);
void describe_whole(Game& game, frame::Frame& frame);

// Both lie along the foot of the screen.
void add_notice(std::string_view text, frame::Frame& frame);
void add_progress_bar(const assets::Progress& progress, frame::Frame& frame);

}  // namespace magnetar::player
