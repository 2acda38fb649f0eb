#pragma once

#include "magnetar/game_thread.hpp"
#include "player/window.hpp"
#include "renderer/renderer.hpp"

namespace magnetar::player {

// Ticks the game on its own thread, and draws it on this one as often as the window takes a
// picture, until either ends. SDL wants a window's events and pictures on the thread that made it.
std::expected<void, std::string> show_live(Game& game, GameThreadOptions options, Window& window,
                                           renderer::Renderer& renderer);

}  // namespace magnetar::player
