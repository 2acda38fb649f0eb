#include "input/sources/sdl_events.hpp"

#include <algorithm>
#include <utility>

namespace magnetar::input {
namespace {

static_assert(std::to_underlying(GamepadButton::touchpad) == SDL_GAMEPAD_BUTTON_TOUCHPAD);
static_assert(std::to_underlying(GamepadAxis::right_trigger) == SDL_GAMEPAD_AXIS_RIGHT_TRIGGER);
static_assert(std::to_underlying(MouseButton::forward) == SDL_BUTTON_X2 - SDL_BUTTON_LEFT);

InputEvent change_of(Button button, bool is_down, int gamepad = 0) {
  return is_down ? InputEvent::press(button, gamepad) : InputEvent::release(button, gamepad);
}

void push_key(const SDL_KeyboardEvent& event, bool is_down, InputQueue& queue) {
  if (event.repeat || static_cast<std::size_t>(event.scancode) >= Button::per_device) return;
  // USB has two ids for the key beside Enter, and no keyboard has both.
  const bool is_backslash = event.scancode == SDL_SCANCODE_NONUSHASH;
  queue.push(change_of(is_backslash ? Key::backslash : static_cast<Key>(event.scancode), is_down));
}

void push_mouse_button(const SDL_MouseButtonEvent& event, bool is_down, InputQueue& queue) {
  if (event.button < SDL_BUTTON_LEFT || event.button > SDL_BUTTON_X2) return;
  queue.push(InputEvent::move({event.x, event.y}));
  queue.push(change_of(static_cast<MouseButton>(event.button - SDL_BUTTON_LEFT), is_down));
}

void push_gamepad_button(const SDL_GamepadButtonEvent& event, bool is_down, InputQueue& queue) {
  if (event.button > SDL_GAMEPAD_BUTTON_TOUCHPAD) return;
  if (const auto gamepad = queue.number_gamepad(event.which)) {
    queue.push(change_of(static_cast<GamepadButton>(event.button), is_down, *gamepad));
  }
}

void push_gamepad_axis(const SDL_GamepadAxisEvent& event, InputQueue& queue) {
  const auto gamepad = queue.number_gamepad(event.which);
  if (!gamepad) return;
  const auto axis = static_cast<GamepadAxis>(event.axis);
  // SDL's sticks count downwards.
  const bool is_vertical = axis == GamepadAxis::left_y || axis == GamepadAxis::right_y;
  const float value =
      static_cast<float>(is_vertical ? -event.value : event.value) / SDL_JOYSTICK_AXIS_MAX;
  queue.push(InputEvent::tilt(axis, std::clamp(value, lowest_of(axis), 1.0F), *gamepad));
}

}  // namespace

void push_sdl_event(const SDL_Event& event, InputQueue& queue) {
  switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: push_key(event.key, event.type == SDL_EVENT_KEY_DOWN, queue); break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      push_mouse_button(event.button, event.type == SDL_EVENT_MOUSE_BUTTON_DOWN, queue);
      break;
    case SDL_EVENT_MOUSE_MOTION:
      queue.push(InputEvent::move({event.motion.x, event.motion.y},
                                  {event.motion.xrel, event.motion.yrel}));
      break;
    // If the player has chosen natural scrolling, these are already turned round, and stay so.
    case SDL_EVENT_MOUSE_WHEEL:
      queue.push(InputEvent::wheel({event.wheel.x, event.wheel.y}));
      break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      push_gamepad_button(event.gbutton, event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN, queue);
      break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: push_gamepad_axis(event.gaxis, queue); break;
    case SDL_EVENT_GAMEPAD_ADDED:
      if (const auto gamepad = queue.number_gamepad(event.gdevice.which)) {
        queue.push(InputEvent::connect(*gamepad));
      }
      break;
    case SDL_EVENT_GAMEPAD_REMOVED:
      if (const auto gamepad = queue.forget_gamepad(event.gdevice.which)) {
        queue.push(InputEvent::disconnect(*gamepad));
      }
      break;
    case SDL_EVENT_WINDOW_FOCUS_LOST: queue.push(InputEvent::lose_focus()); break;
    default: break;
  }
}

}  // namespace magnetar::input
