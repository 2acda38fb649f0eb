#include "input/state/devices.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace magnetar::input {
namespace {

std::span<const Gamepad> chosen(std::span<const Gamepad> all, std::int64_t gamepad) {
  if (gamepad == any_gamepad) return all;
  if (gamepad < 0 || gamepad >= most_gamepads) return {};
  return all.subspan(static_cast<std::size_t>(gamepad), 1);
}

void forget_changes(Buttons& buttons) {
  buttons[Phase::pressed].reset();
  buttons[Phase::released].reset();
}

}  // namespace

bool Devices::is(Phase phase, Button button, std::int64_t gamepad) const {
  if (button.device() != Device::gamepad)
    return buttons_of(button.device(), 0)[phase][button.index()];
  return std::ranges::any_of(chosen(gamepads, gamepad), [&](const Gamepad& pad) {
    return pad.buttons[phase][button.index()];
  });
}

float Devices::axis(GamepadAxis axis, std::int64_t gamepad) const {
  const auto index = static_cast<std::size_t>(axis);
  if (index >= gamepad_axis_count) return 0;
  float furthest = 0;
  for (const Gamepad& pad : chosen(gamepads, gamepad)) {
    if (std::abs(pad.axes[index]) > std::abs(furthest)) furthest = pad.axes[index];
  }
  return furthest;
}

bool Devices::is_connected(std::int64_t gamepad) const {
  return std::ranges::any_of(chosen(gamepads, gamepad), &Gamepad::is_connected);
}

void Devices::begin_tick() {
  forget_changes(keyboard);
  forget_changes(mouse);
  for (Gamepad& pad : gamepads) forget_changes(pad.buttons);
  motion = wheel = {};
}

std::vector<InputEvent> Devices::events_to_match(const Devices& real) const {
  std::vector<InputEvent> events;
  const auto match_buttons = [&](Device device, int gamepad) {
    const Buttons::Set& held = real.buttons_of(device, gamepad)[Phase::down];
    for (std::size_t i = 0; i < held.size(); ++i) {
      if (held[i] == buttons_of(device, gamepad)[Phase::down][i]) continue;
      events.push_back({.kind = held[i] ? InputEvent::Kind::hold : InputEvent::Kind::release,
                        .gamepad = gamepad,
                        .button = Button(device, i)});
    }
  };
  if (position != real.position) events.push_back(InputEvent::move(real.position));
  match_buttons(Device::keyboard, 0);
  match_buttons(Device::mouse, 0);
  for (int number = 0; number < most_gamepads; ++number) {
    const Gamepad& pad = gamepads[number];
    const Gamepad& real_pad = real.gamepads[number];
    if (!real_pad.is_connected) {
      if (pad.is_connected) events.push_back(InputEvent::disconnect(number));
      continue;
    }
    if (!pad.is_connected) events.push_back(InputEvent::connect(number));
    // Buttons go first, so that an axis finds its own held already.
    match_buttons(Device::gamepad, number);
    for (std::size_t i = 0; i < gamepad_axis_count; ++i) {
      if (pad.axes[i] == real_pad.axes[i]) continue;
      events.push_back(InputEvent::tilt(static_cast<GamepadAxis>(i), real_pad.axes[i], number));
    }
  }
  // Were a hold to follow a release of the same action's other binding, the action would blink.
  std::ranges::stable_partition(events, [](const InputEvent& event) {
    return event.kind == InputEvent::Kind::connect || event.kind == InputEvent::Kind::hold;
  });
  return events;
}

}  // namespace magnetar::input
