#include "input/nodes.hpp"

#include <algorithm>
#include <cmath>

#include "input/input.hpp"

namespace magnetar::input {
namespace {

const Devices& devices(const Context& context) {
  return context.world.require<Input>().state().devices;
}

// For what a gamepad could answer.
const InputState& with_gamepads(const Context& context) {
  const Input& input = context.world.require<Input>();
  input.ask_for_gamepads();
  return input.state();
}

}  // namespace

bool is_key_down(const Context& context, Key key) { return devices(context).is(Phase::down, key); }

bool is_key_just_pressed(const Context& context, Key key) {
  return devices(context).is(Phase::pressed, key);
}

bool is_key_just_released(const Context& context, Key key) {
  return devices(context).is(Phase::released, key);
}

bool is_mouse_button_down(const Context& context, MouseButton button) {
  return devices(context).is(Phase::down, button);
}

bool is_mouse_button_just_pressed(const Context& context, MouseButton button) {
  return devices(context).is(Phase::pressed, button);
}

bool is_mouse_button_just_released(const Context& context, MouseButton button) {
  return devices(context).is(Phase::released, button);
}

Vec2 mouse_position(const Context& context) { return devices(context).position; }

Vec2 mouse_motion(const Context& context) { return devices(context).motion; }

Vec2 mouse_wheel(const Context& context) { return devices(context).wheel; }

bool is_gamepad_button_down(const Context& context, GamepadButton button, std::int64_t gamepad) {
  return with_gamepads(context).devices.is(Phase::down, button, gamepad);
}

bool is_gamepad_button_just_pressed(const Context& context, GamepadButton button,
                                    std::int64_t gamepad) {
  return with_gamepads(context).devices.is(Phase::pressed, button, gamepad);
}

bool is_gamepad_button_just_released(const Context& context, GamepadButton button,
                                     std::int64_t gamepad) {
  return with_gamepads(context).devices.is(Phase::released, button, gamepad);
}

double gamepad_axis(const Context& context, GamepadAxis axis, std::int64_t gamepad) {
  return with_gamepads(context).devices.axis(axis, gamepad);
}

bool is_gamepad_connected(const Context& context, std::int64_t gamepad) {
  return with_gamepads(context).devices.is_connected(gamepad);
}

bool is_action_down(const Context& context, const String& action) {
  return with_gamepads(context).actions.is(Phase::down, action);
}

bool is_action_just_pressed(const Context& context, const String& action) {
  return with_gamepads(context).actions.is(Phase::pressed, action);
}

bool is_action_just_released(const Context& context, const String& action) {
  return with_gamepads(context).actions.is(Phase::released, action);
}

double input_axis(const Context& context, const String& axis) {
  const InputState& state = with_gamepads(context);
  return state.actions.axis(axis, state.devices);
}

Vec2 input_vector(const Context& context, const String& x_axis, const String& y_axis) {
  const double x = input_axis(context, x_axis);
  const double y = input_axis(context, y_axis);
  const auto square = [](double a, double b) { return a * a + b * b; };
  const double length = std::max(1.0, std::sqrt(square(x, y)));
  Vec2 vector{static_cast<float>(x / length), static_cast<float>(y / length)};
  // Rounding to 32 bits may have made it too long again.
  while (square(vector.x, vector.y) > 1) {
    vector = {std::nextafter(vector.x, 0.0F), std::nextafter(vector.y, 0.0F)};
  }
  return vector;
}

}  // namespace magnetar::input
