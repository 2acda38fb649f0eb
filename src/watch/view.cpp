#include "watch/view.hpp"

#include "player/describe.hpp"
#include "watch/input_events.hpp"

namespace magnetar::watch {
namespace {

// Often enough for a window that is uncovered, and it leaves the machine to whoever builds a
// repair.
constexpr std::chrono::milliseconds still_interval{250};

}  // namespace

player::Screen::Result View::fit(const ProjectInfo& project) {
  if (!is_open()) return screen_.open_window(project);
  screen_.window()->follow(project);
  return {};
}

bool View::pump(live::Controller* game) {
  const bool is_still_open = screen_.window()->pump(&queue_);
  live::Input input = take_input(queue_);
  if (game != nullptr && !input.events.empty()) game->send(std::move(input));
  return is_still_open;
}

View::Drawn View::draw(live::Controller& game) {
  still_.reset();
  if (!screen_.renderer()->await_window()) return false;
  // The frame is chosen after the wait, so that it is the newest.
  const auto [frame, moment] = game.picture(Clock::now());
  if (frame == nullptr) return false;
  return screen_.present(*frame, moment).transform([] { return true; });
}

// The frame is copied at once, since the child that follows a crash soon sends one of its own.
View::Drawn View::draw_still(live::Controller& game, std::string_view notice) {
  const Clock::time_point now = Clock::now();
  if (!still_) {
    const frame::Frame* last = game.picture(now).frame;
    still_ = last != nullptr ? *last : frame::Frame();
  }
  if (now < next_still_ || !screen_.renderer()->await_window()) return false;
  next_still_ = now + still_interval;
  frame::Frame noted = *still_;
  player::add_notice(notice, noted);
  return screen_.present(noted, 1).transform([] { return true; });
}

}  // namespace magnetar::watch
