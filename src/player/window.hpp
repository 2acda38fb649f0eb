#pragma once

#include <expected>
#include <memory>
#include <string>
#include <utility>

#include "input/sources/input_queue.hpp"
#include "magnetar/engine_context.hpp"

struct SDL_Window;
union SDL_Event;  // NOLINT(readability-identifier-naming)

namespace magnetar::player {

// A game's window, and its keys and mouse. SDL's video must outlive it.
class Window {
 public:
  // The error is SDL's.
  static std::expected<Window, std::string> open(const ProjectInfo& project);

  // Passes on what has happened, unless `queue` is null. Gives false once it has been closed.
  bool pump(input::InputQueue* queue);
  // Whether its size has changed since the last call.
  bool take_resize() { return std::exchange(is_resized_, false); }

  // For settings that have changed. It keeps its size.
  void follow(const ProjectInfo& project);

  [[nodiscard]] SDL_Window* handle() const { return handle_.get(); }
  [[nodiscard]] WindowInfo info() const;

 private:
  struct Destroy {
    void operator()(SDL_Window* window) const;
  };

  explicit Window(SDL_Window* handle) : handle_(handle) {}
  // Gives whether the game should hear of it.
  bool prepare(SDL_Event& event);
  void count_on_screen(SDL_Event& event) const;

  std::unique_ptr<SDL_Window, Destroy> handle_;
  Vec2 screen_;
  bool is_closed_ = false;
  bool is_resized_ = false;
};

}  // namespace magnetar::player
