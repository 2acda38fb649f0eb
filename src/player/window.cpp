#include "player/window.hpp"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_video.h>

#include <algorithm>

#include "input/sources/sdl_events.hpp"
#include "renderer/renderer.hpp"

namespace magnetar::player {
namespace {

// No larger than the desktop, and of the shape that was asked for.
Vec2 first_size(const WindowSettings& settings) {
  const Vec2 wanted{static_cast<float>(settings.width), static_cast<float>(settings.height)};
  SDL_Rect room;
  if (!SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &room)) return wanted;
  const float scale = std::min(
      {1.0F, static_cast<float>(room.w) / wanted.x, static_cast<float>(room.h) / wanted.y});
  return {std::max(wanted.x * scale, 1.0F), std::max(wanted.y * scale, 1.0F)};
}

}  // namespace

void Window::Destroy::operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }

std::expected<Window, std::string> Window::open(const ProjectInfo& project) {
  const WindowSettings& settings = project.window;
  const Vec2 size = first_size(settings);
  SDL_Window* handle =
      SDL_CreateWindow(settings.title.c_str(), static_cast<int>(size.x), static_cast<int>(size.y),
                       SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                           (settings.fullscreen ? SDL_WINDOW_FULLSCREEN : 0));
  if (handle == nullptr) return std::unexpected(SDL_GetError());
  Window window(handle);
  window.follow(project);
  return window;
}

void Window::follow(const ProjectInfo& project) {
  SDL_SetWindowTitle(handle(), project.window.title.c_str());
  screen_ = {static_cast<float>(project.screen_width), static_cast<float>(project.screen_height)};
}

WindowInfo Window::info() const {
  WindowInfo info{SDL_GetWindowID(handle()), SDL_GetWindowTitle(handle())};
  SDL_GetWindowSize(handle(), &info.width, &info.height);
  return info;
}

// Joysticks' and gamepads' events are left for the input subsystem to take.
bool Window::pump(input::InputQueue* queue) {
  constexpr std::pair<Uint32, Uint32> ranges[] = {
      {SDL_EVENT_FIRST, SDL_EVENT_JOYSTICK_AXIS_MOTION - 1},
      {SDL_EVENT_FINGER_DOWN, SDL_EVENT_LAST}};
  SDL_PumpEvents();
  for (const auto& [first, last] : ranges) {
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, first, last) > 0;) {
      if (prepare(event) && queue != nullptr) input::push_sdl_event(event, *queue);
    }
  }
  return !is_closed_;
}

bool Window::prepare(SDL_Event& event) {
  switch (event.type) {
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED: is_closed_ = true; return false;
    case SDL_EVENT_WINDOW_RESIZED: is_resized_ = true; return false;
    case SDL_EVENT_KEY_DOWN:
      if (event.key.scancode != SDL_SCANCODE_RETURN || (event.key.mod & SDL_KMOD_ALT) == 0)
        return true;
      if (!event.key.repeat) {
        SDL_SetWindowFullscreen(handle(),
                                (SDL_GetWindowFlags(handle()) & SDL_WINDOW_FULLSCREEN) == 0);
      }
      return false;
    case SDL_EVENT_MOUSE_MOTION:
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP: count_on_screen(event); return true;
    default: return true;
  }
}

// In the units of the game's screen, so that the window's size decides nothing.
void Window::count_on_screen(SDL_Event& event) const {
  int width = 1;
  int height = 1;
  SDL_GetWindowSize(handle(), &width, &height);
  const renderer::Viewport viewport =
      renderer::fit(screen_, {static_cast<float>(width), static_cast<float>(height)});
  const auto convert = [&](auto& mouse) {
    mouse.x = (mouse.x - viewport.corner.x) / viewport.scale;
    mouse.y = (mouse.y - viewport.corner.y) / viewport.scale;
  };
  if (event.type != SDL_EVENT_MOUSE_MOTION) return convert(event.button);
  convert(event.motion);
  event.motion.xrel /= viewport.scale;
  event.motion.yrel /= viewport.scale;
}

}  // namespace magnetar::player
