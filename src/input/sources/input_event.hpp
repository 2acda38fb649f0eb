#pragma once

#include <cstdint>

#include "input/controls.hpp"
#include "magnetar/vectors.hpp"

namespace magnetar::input {

// Something that a device did, whether it comes from SDL, an embedder or a recording.
struct InputEvent {
  enum class Kind : std::uint8_t {
    press,
    release,
    hold,  // the button is found to be down already, which is no press
    move,
    wheel,
    axis,
    connect,
    disconnect,
    lose_focus,
  };

  // No screen is this large, and no tick's sum of such numbers overflows.
  static constexpr float farthest = 1e9F;

  Kind kind = Kind::press;
  GamepadAxis axis = GamepadAxis::left_x;
  int gamepad = 0;
  Button button;
  Vec2 position;
  Vec2 motion;  // of the mouse or its wheel
  float value = 0;

  static InputEvent press(Button button, int gamepad = 0) {
    return {.kind = Kind::press, .gamepad = gamepad, .button = button};
  }
  static InputEvent release(Button button, int gamepad = 0) {
    return {.kind = Kind::release, .gamepad = gamepad, .button = button};
  }
  static InputEvent move(Vec2 position, Vec2 motion = {}) {
    return {.kind = Kind::move, .position = position, .motion = motion};
  }
  static InputEvent wheel(Vec2 motion) { return {.kind = Kind::wheel, .motion = motion}; }
  static InputEvent tilt(GamepadAxis axis, float value, int gamepad = 0) {
    return {.kind = Kind::axis, .axis = axis, .gamepad = gamepad, .value = value};
  }
  static InputEvent connect(int gamepad) { return {.kind = Kind::connect, .gamepad = gamepad}; }
  static InputEvent disconnect(int gamepad) {
    return {.kind = Kind::disconnect, .gamepad = gamepad};
  }
  static InputEvent lose_focus() { return {.kind = Kind::lose_focus}; }

  bool operator==(const InputEvent&) const = default;
};

// Sticks go from -1 to 1, and triggers from 0.
constexpr float lowest_of(GamepadAxis axis) { return axis < GamepadAxis::left_trigger ? -1 : 0; }

}  // namespace magnetar::input
