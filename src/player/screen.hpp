#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "player/video.hpp"
#include "player/window.hpp"
#include "renderer/renderer.hpp"

namespace magnetar::player {

// "magnetar: error: what: why"
std::string as_error(std::string_view what, std::string_view why);

// A renderer and what it draws to, wherever the frames come from. Use it on one thread.
class Screen {
 public:
  using Result = std::expected<void, std::string>;
  using Log = std::function<void(std::string_view line)>;

  explicit Screen(Log log) : log_(std::move(log)) {}

  // Gives false, after a warning, on a machine that has none.
  bool find_display();
  // On that display. The errors of these two are ready to be shown.
  Result open_window(const ProjectInfo& project);
  Result present(const frame::Frame& frame, float moment);
  // Instead of a window. The error is a sentence.
  Result draw_to_memory();

  // Each is null until there is one.
  Window* window() { return window_ ? &*window_ : nullptr; }
  renderer::Renderer* renderer() { return renderer_.get(); }

 private:
  Result make_renderer(renderer::Options options);

  Log log_;
  std::optional<Video> video_;
  std::optional<Window> window_;
  std::unique_ptr<renderer::Renderer> renderer_;
};

}  // namespace magnetar::player
