#include "player/screen.hpp"

#include <fmt/format.h>

#include "magnetar/profile.hpp"

namespace magnetar::player {

std::string as_error(std::string_view what, std::string_view why) {
  return fmt::format("magnetar: error: {}: {}", what, why);
}

bool Screen::find_display() {
  std::expected<Video, std::string> video = Video::start(Video::Output::screen);
  if (!video) {
    log_(
        fmt::format("magnetar: warning: there is no display, so the game has no window: {}\n"
                    "  hint: --headless needs none",
                    video.error()));
    return false;
  }
  video_.emplace(std::move(*video));
  return true;
}

Screen::Result Screen::open_window(const ProjectInfo& project) {
  return renderer::choose_driver(log_)
      .and_then([&] { return Window::open(project); })
      .and_then([&](Window window) {
        window_.emplace(std::move(window));
        return make_renderer({.window = window_->handle(), .vsync = project.window.vsync});
      })
      .transform_error(
          [](const std::string& why) { return as_error("the window cannot be opened", why); });
}

Screen::Result Screen::present(const frame::Frame& frame, float moment) {
  const ProfileScope scope("draw");
  return renderer_->present(frame, moment).transform_error([](const std::string& why) {
    return as_error("the game cannot be drawn", why);
  });
}

Screen::Result Screen::draw_to_memory() {
  return Video::start(Video::Output::memory)
      .and_then([&](Video video) {
        video_.emplace(std::move(video));
        return renderer::choose_driver(log_);
      })
      .and_then([&] { return make_renderer({}); });
}

Screen::Result Screen::make_renderer(renderer::Options options) {
  options.log = log_;
  return renderer::Renderer::create(std::move(options))
      .transform([&](std::unique_ptr<renderer::Renderer> made) { renderer_ = std::move(made); });
}

}  // namespace magnetar::player
