#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "input/sources/input_event.hpp"
#include "magnetar/subsystem.hpp"

namespace magnetar::input {

// A button that goes down and comes up within one tick is both `pressed` and `released` in it.
enum class Phase : std::uint8_t { down, pressed, released };

// The buttons of one device that are in each phase.
class Buttons {
 public:
  using Set = std::bitset<Button::per_device>;

  Set& operator[](Phase phase) { return sets_[static_cast<std::size_t>(phase)]; }
  const Set& operator[](Phase phase) const { return sets_[static_cast<std::size_t>(phase)]; }

 private:
  std::array<Set, 3> sets_;
};

struct Gamepad {
  bool is_connected = false;
  Buttons buttons;
  std::array<float, gamepad_axis_count> axes{};
};

// Half of an axis, which serves as a button.
struct AxisButton {
  GamepadButton button;
  GamepadAxis axis;
  float sign;
};

inline constexpr AxisButton axis_buttons[] = {
    {GamepadButton::left_trigger, GamepadAxis::left_trigger, 1},
    {GamepadButton::right_trigger, GamepadAxis::right_trigger, 1},
    {GamepadButton::left_stick_left, GamepadAxis::left_x, -1},
    {GamepadButton::left_stick_right, GamepadAxis::left_x, 1},
    {GamepadButton::left_stick_down, GamepadAxis::left_y, -1},
    {GamepadButton::left_stick_up, GamepadAxis::left_y, 1},
    {GamepadButton::right_stick_left, GamepadAxis::right_x, -1},
    {GamepadButton::right_stick_right, GamepadAxis::right_x, 1},
    {GamepadButton::right_stick_down, GamepadAxis::right_y, -1},
    {GamepadButton::right_stick_up, GamepadAxis::right_y, 1}};

// All that a game knows of the keyboard, the mouse and the gamepads.
struct Devices {
  Buttons keyboard;
  Buttons mouse;
  std::array<Gamepad, most_gamepads> gamepads;
  Vec2 position;
  Vec2 motion;
  Vec2 wheel;

  template <class Self>
  auto& buttons_of(this Self& self, Device device, int gamepad) {
    if (device == Device::gamepad) return self.gamepads[gamepad].buttons;
    return device == Device::mouse ? self.mouse : self.keyboard;
  }

  // A number that no gamepad can have is like one that is not plugged in.
  [[nodiscard]] bool is(Phase phase, Button button, std::int64_t gamepad = any_gamepad) const;
  [[nodiscard]] float axis(GamepadAxis axis, std::int64_t gamepad = any_gamepad) const;
  [[nodiscard]] bool is_connected(std::int64_t gamepad) const;

  // Forgets what lasts for only one tick.
  void begin_tick();
  // The events that make these devices like `real`, without pressing anything.
  [[nodiscard]] std::vector<InputEvent> events_to_match(const Devices& real) const;

  void save(SubsystemState& state) const;
  static Devices load(const SubsystemState& state);
};

}  // namespace magnetar::input
