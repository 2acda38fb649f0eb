#include "input/sources/sdl_gamepads.hpp"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_gamepad.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <fmt/format.h>

#include "input/sources/sdl_events.hpp"

namespace magnetar::input {

SdlGamepads::SdlGamepads(InputQueue& queue, World& world) : queue_(queue), world_(world) {
  SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_OVERRIDE);
  has_started_ = SDL_InitSubSystem(SDL_INIT_GAMEPAD);
  if (!has_started_) {
    world_.report_warning(Entity::none, fmt::format("gamepads cannot be used: {}", SDL_GetError()),
                          "the game runs without them");
    return;
  }
  // If SDL was running already, it will not announce these again.
  int count = 0;
  const std::unique_ptr<SDL_JoystickID[], decltype(&SDL_free)> ids(SDL_GetGamepads(&count),
                                                                   SDL_free);
  for (int i = 0; i < count; ++i) open(ids[i]);
}

SdlGamepads::~SdlGamepads() {
  if (!has_started_) return;
  for (const auto& [id, gamepad] : open_) SDL_CloseGamepad(gamepad);
  SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
  if (SDL_WasInit(0) == 0) SDL_Quit();
}

void SdlGamepads::open(std::uint32_t id) {
  if (open_.contains(id)) return;
  SDL_Gamepad* gamepad = SDL_OpenGamepad(id);
  if (gamepad == nullptr) {
    return world_.report_warning(Entity::none,
                                 fmt::format("a gamepad cannot be opened: {}", SDL_GetError()));
  }
  open_.emplace(id, gamepad);
  if (const auto number = queue_.number_gamepad(id)) queue_.push(InputEvent::connect(*number));
}

void SdlGamepads::close(std::uint32_t id) {
  if (const auto entry = open_.extract(id)) SDL_CloseGamepad(entry.mapped());
}

void SdlGamepads::poll() {
  if (!has_started_) return;
  SDL_UpdateGamepads();
  // The joystick events from which SDL makes these are taken too, or they would fill its queue.
  constexpr Uint32 first = SDL_EVENT_JOYSTICK_AXIS_MOTION;
  constexpr Uint32 last = SDL_EVENT_FINGER_DOWN - 1;
  for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, first, last) > 0;) {
    if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
      open(event.gdevice.which);
      continue;
    }
    if (event.type == SDL_EVENT_GAMEPAD_REMOVED) close(event.gdevice.which);
    push_sdl_event(event, queue_);
  }
}

}  // namespace magnetar::input
