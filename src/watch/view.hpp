#pragma once

#include <optional>
#include <string_view>

#include "input/sources/input_queue.hpp"
#include "live/controller.hpp"
#include "player/screen.hpp"

namespace magnetar::watch {

// The window of a game that runs in another process, and outlasts any number of those.
class View {
 public:
  using Drawn = std::expected<bool, std::string>;  // whether anything was

  // Make it before any thread that starts a child.
  explicit View(player::Screen::Log log) : screen_(std::move(log)) {
    renderer::reserve_variables();
  }

  // Gives false, after a warning, on a machine that has none.
  bool find_display() { return screen_.find_display(); }
  // Opens the window, or has it follow changed settings. Errors are ready to be shown.
  player::Screen::Result fit(const ProjectInfo& project);
  [[nodiscard]] bool is_open() { return screen_.window() != nullptr; }

  // Sends the keys and the mouse on, if there is a `game` to hear them. Gives false once the window
  // has been closed.
  bool pump(live::Controller* game);
  // The newest frame, when the window can take it.
  Drawn draw(live::Controller& game);
  // The frame at which the game stood still, with a line that says why.
  Drawn draw_still(live::Controller& game, std::string_view notice);

 private:
  using Clock = live::Controller::Clock;

  player::Screen screen_;
  input::InputQueue queue_;
  std::optional<frame::Frame> still_;
  Clock::time_point next_still_;
};

}  // namespace magnetar::watch
