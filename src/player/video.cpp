#include "player/video.hpp"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_video.h>

#include <string_view>
#include <utility>

namespace magnetar::player {

std::expected<Video, std::string> Video::start(Output output) {
  SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_OVERRIDE);
  if (output == Output::memory)
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
  const bool is_chosen = SDL_GetHint(SDL_HINT_VIDEO_DRIVER) != nullptr;
  if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) return std::unexpected(SDL_GetError());
  Video video(SDL_INIT_VIDEO);
  if (output == Output::memory) return video;
  // SDL's last resort is a window that nobody can see, or close.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (!is_chosen && (driver == "offscreen" || driver == "dummy" || driver == "evdev"))
    return std::unexpected("neither X11 nor Wayland answers");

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
