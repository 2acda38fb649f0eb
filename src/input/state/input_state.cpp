#include "input/state/input_state.hpp"

#include <utility>

#include "input/events.hpp"

namespace magnetar::input {
namespace {

// These differ, so that a stick that trembles at the edge is pressed only once.
constexpr float pressed_from = 0.5F;
constexpr float held_from = 0.4F;

// Adding 0 turns -0 into 0, which a recording does not tell apart.
Vec2 sum(Vec2 a, Vec2 b) { return {a.x + b.x + 0.0F, a.y + b.y + 0.0F}; }

}  // namespace

void InputState::begin_tick() {
  if (std::exchange(is_settled_, true)) return;
  devices.begin_tick();
  actions.begin_tick();
}

void InputState::apply(const InputEvent& event) {
  using Kind = InputEvent::Kind;
  is_settled_ = false;
  const bool is_of_gamepad = event.button.device() == Device::gamepad;
  switch (event.kind) {
    case Kind::press:
      if (is_of_gamepad) set_connected(event.gamepad, true);
      return set_button(event.button, event.gamepad, true);
    case Kind::release: return set_button(event.button, event.gamepad, false);
    case Kind::hold:
      if (is_of_gamepad) set_connected(event.gamepad, true);
      devices.buttons_of(event.button.device(), event.gamepad)[Phase::down].set(
          event.button.index());
      return actions.assume(devices);
    case Kind::move:
      devices.position = sum({}, event.position);
      devices.motion = sum(devices.motion, event.motion);
      return;
    case Kind::wheel: devices.wheel = sum(devices.wheel, event.motion); return;
    case Kind::axis:
      set_connected(event.gamepad, true);
      return set_axis(event.axis, event.gamepad, event.value + 0.0F);
    case Kind::connect: return set_connected(event.gamepad, true);
    case Kind::disconnect:
      release_all(Device::gamepad, event.gamepad);
      return set_connected(event.gamepad, false);
    case Kind::lose_focus:
      release_all(Device::keyboard, 0);
      release_all(Device::mouse, 0);
      for (int number = 0; number < most_gamepads; ++number) release_all(Device::gamepad, number);
      return;
  }
}

void InputState::set_button(Button button, int gamepad, bool is_down) {
  Buttons& buttons = devices.buttons_of(button.device(), gamepad);
  if (buttons[Phase::down][button.index()] == is_down) return;
  buttons[Phase::down][button.index()] = is_down;
  buttons[is_down ? Phase::pressed : Phase::released].set(button.index());
  actions.update(devices, changed_);
  announce(button, gamepad, is_down);
  for (const Actions::Action* action : changed_)
    world_.send_to_all(on_input_action, action->name, is_down);
}

void InputState::announce(Button button, int gamepad, bool is_down) {
  const std::uint8_t index = button.index();
  switch (button.device()) {
    case Device::keyboard: return world_.send_to_all(on_input_key, Key{index}, is_down);
    case Device::mouse:
      return world_.send_to_all(on_input_mouse, MouseButton{index}, is_down, devices.position);
    case Device::gamepad:
      return world_.send_to_all(on_input_gamepad, GamepadButton{index}, is_down, gamepad);
  }
}

void InputState::set_axis(GamepadAxis axis, int gamepad, float value) {
  devices.gamepads[gamepad].axes[static_cast<std::size_t>(axis)] = value;
  // A stick that is flicked across leaves one side before it reaches the other.
  for (const AxisButton& half : axis_buttons) {
    if (half.axis == axis && value * half.sign < held_from) set_button(half.button, gamepad, false);
  }
  for (const AxisButton& half : axis_buttons) {
    if (half.axis == axis && value * half.sign >= pressed_from)
      set_button(half.button, gamepad, true);
  }
}

void InputState::set_connected(int gamepad, bool is_connected) {
  if (std::exchange(devices.gamepads[gamepad].is_connected, is_connected) == is_connected) return;
  world_.send_to_all(on_gamepad_connection, gamepad, is_connected);
}

void InputState::release_all(Device device, int gamepad) {
  if (device == Device::gamepad) devices.gamepads[gamepad].axes = {};
  for (std::size_t i = 0; i < Button::per_device; ++i)
    set_button(Button(device, i), gamepad, false);
}

void InputState::save(SubsystemState& state) const {
  devices.save(state);
  actions.save(state);
}

void InputState::load(const SubsystemState& state) {
  devices = Devices::load(state);
  actions.load(state, devices);
  is_settled_ = false;
}

}  // namespace magnetar::input
