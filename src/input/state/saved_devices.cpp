// The devices in a saved game. Whatever is at rest is left out.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "input/state/devices.hpp"

namespace magnetar::input {
namespace {

constexpr std::pair<Phase, const char*> phases[] = {
    {Phase::down, "down"}, {Phase::pressed, "pressed"}, {Phase::released, "released"}};
constexpr std::pair<Vec2 Devices::*, const char*> vectors[] = {
    {&Devices::position, "mouse position"},
    {&Devices::motion, "mouse motion"},
    {&Devices::wheel, "mouse wheel"}};

std::string key_of(Device device, int gamepad, std::string_view part) {
  if (device == Device::gamepad) return fmt::format("gamepad {} {}", gamepad, part);
  return fmt::format("{} {}", device == Device::mouse ? "mouse" : "keyboard", part);
}

void save_buttons(const Devices& devices, Device device, int gamepad, SubsystemState& state) {
  for (const auto& [phase, name] : phases) {
    const Buttons::Set& set = devices.buttons_of(device, gamepad)[phase];
    if (set.none()) continue;
    Array<Button> list;
    for (std::size_t i = 0; i < set.size(); ++i) {
      if (set[i]) list.push(Button(device, i));
    }
    state.write(key_of(device, gamepad, name), list);
  }
}

void load_buttons(Devices& devices, Device device, int gamepad, const SubsystemState& state) {
  for (const auto& [phase, name] : phases) {
    const auto list = state.read<Array<Button>>(key_of(device, gamepad, name));
    for (const Button button : list.value_or(Array<Button>())) {
      if (button.device() != device || name_of(button).empty()) continue;
      devices.buttons_of(device, gamepad)[phase].set(button.index());
    }
  }
}

// A save can be edited by hand.
float within(float value, float lowest, float highest) {
  return std::isnan(value) ? 0 : std::clamp(value, lowest, highest);
}

}  // namespace

void Devices::save(SubsystemState& state) const {
  save_buttons(*this, Device::keyboard, 0, state);
  save_buttons(*this, Device::mouse, 0, state);
  for (const auto& [member, name] : vectors) {
    if (this->*member != Vec2()) state.write(name, this->*member);
  }
  for (int number = 0; number < most_gamepads; ++number) {
    const Gamepad& pad = gamepads[number];
    save_buttons(*this, Device::gamepad, number, state);
    if (!pad.is_connected) continue;
    state.write(key_of(Device::gamepad, number, "axes"),
                std::vector(pad.axes.begin(), pad.axes.end()));
  }
}

Devices Devices::load(const SubsystemState& state) {
  Devices devices;
  load_buttons(devices, Device::keyboard, 0, state);
  load_buttons(devices, Device::mouse, 0, state);
  for (const auto& [member, name] : vectors)
    devices.*member = state.read<Vec2>(name).value_or(Vec2());
  for (int number = 0; number < most_gamepads; ++number) {
    Gamepad& pad = devices.gamepads[number];
    load_buttons(devices, Device::gamepad, number, state);
    const auto axes = state.read<std::vector<float>>(key_of(Device::gamepad, number, "axes"));
    pad.is_connected = axes || pad.buttons[Phase::down].any();
    for (std::size_t i = 0; axes && i < std::min(axes->size(), gamepad_axis_count); ++i) {
      pad.axes[i] = within((*axes)[i], lowest_of(static_cast<GamepadAxis>(i)), 1);
    }
  }
  return devices;
}

}  // namespace magnetar::input
