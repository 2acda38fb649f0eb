#include "player/video.hpp"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_video.h>

#include <cstdlib>
#include <string_view>
#include <utility>

namespace magnetar::player {
namespace {

// Without these, Wayland's library prints an error of its own as it fails.
bool may_have_wayland() {
  const char* display = std::getenv("WAYLAND_DISPLAY");
  return std::getenv("XDG_RUNTIME_DIR") != nullptr || std::getenv("WAYLAND_SOCKET") != nullptr ||
         (display != nullptr && display[0] == '/');
}

}  // namespace

std::expected<Video, std::string> Video::start(Output output) {
  SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_OVERRIDE);
  if (output == Output::memory)
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
  const bool is_chosen = SDL_GetHint(SDL_HINT_VIDEO_DRIVER) != nullptr;
  if (!is_chosen && !may_have_wayland()) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11,kmsdrm");
  constexpr const char* no_answer = "neither X11 nor Wayland answers";
  if (!SDL_InitSubSystem(SDL_INIT_VIDEO))
    return std::unexpected(is_chosen ? SDL_GetError() : no_answer);
  Video video(SDL_INIT_VIDEO);
  if (output == Output::memory) return video;
  // SDL's last resort is a window that nobody can see, or close.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (!is_chosen && (driver == "offscreen" || driver == "dummy" || driver == "evdev"))
    return std::unexpected(no_answer);

  // The input subsystem polls gamepads on the game's thread. They are started here, since that is
  // not safe while this thread pumps events. If they fail, it will say so.
  SDL_SetHintWithPriority(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0", SDL_HINT_OVERRIDE);
  if (SDL_InitSubSystem(SDL_INIT_GAMEPAD)) video.parts_ |= SDL_INIT_GAMEPAD;
  return video;
}

Video::Video(Video&& other) noexcept : parts_(std::exchange(other.parts_, 0)) {}

Video::~Video() {
  if (parts_ == 0) return;
  SDL_QuitSubSystem(parts_);
  if (SDL_WasInit(0) == 0) SDL_Quit();
}

}  // namespace magnetar::player
