#pragma once

// What a player can press or push, and the names of those things.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "input/keys.hpp"
#include "magnetar/node.hpp"

namespace magnetar::input {

enum class MouseButton : std::uint8_t { left, middle, right, back, forward };

// Up to `touchpad`, the numbers are SDL's. The rest are axes that have been pushed far enough.
enum class GamepadButton : std::uint8_t {
  south,
  east,
  west,
  north,
  back,
  guide,
  start,
  left_stick,
  right_stick,
  left_shoulder,
  right_shoulder,
  dpad_up,
  dpad_down,
  dpad_left,
  dpad_right,
  share,
  right_paddle_1,
  left_paddle_1,
  right_paddle_2,
  left_paddle_2,
  touchpad,
  left_trigger,
  right_trigger,
  left_stick_left,
  left_stick_right,
  left_stick_down,
  left_stick_up,
  right_stick_left,
  right_stick_right,
  right_stick_down,
  right_stick_up,
};

enum class GamepadAxis : std::uint8_t {
  left_x,
  left_y,
  right_x,
  right_y,
  left_trigger,
  right_trigger
};

inline constexpr std::size_t gamepad_axis_count = 6;
inline constexpr int most_gamepads = 8;
inline constexpr std::int64_t any_gamepad = -1;

enum class Device : std::uint8_t { keyboard, mouse, gamepad };

// A key or button of any device. It and `Analog` are declared as enums, and are structs only
// because an `Array` must hold what a graph would, which for an enum is 64 bits.
class Button {
 public:
  static constexpr std::size_t per_device = 256;

  constexpr Button() = default;
  constexpr Button(Device device, std::size_t index)
      : code_(static_cast<std::int64_t>(static_cast<std::size_t>(device) * per_device + index)) {}
  constexpr Button(Key key) : Button(Device::keyboard, static_cast<std::size_t>(key)) {}
  constexpr Button(MouseButton button) : Button(Device::mouse, static_cast<std::size_t>(button)) {}
  constexpr Button(GamepadButton button)
      : Button(Device::gamepad, static_cast<std::size_t>(button)) {}

  [[nodiscard]] constexpr Device device() const { return static_cast<Device>(code_ / per_device); }
  [[nodiscard]] constexpr std::uint8_t index() const { return static_cast<std::uint8_t>(code_); }
  constexpr explicit operator std::int64_t() const { return code_; }
  bool operator==(const Button&) const = default;

 private:
  std::int64_t code_ = static_cast<std::int64_t>(Key::a);
};

class Analog {
 public:
  constexpr Analog() = default;
  constexpr Analog(GamepadAxis axis) : code_(static_cast<std::int64_t>(axis)) {}

  [[nodiscard]] constexpr GamepadAxis axis() const { return static_cast<GamepadAxis>(code_); }
  constexpr explicit operator std::int64_t() const { return code_; }
  bool operator==(const Analog&) const = default;

 private:
  std::int64_t code_ = 0;
};

template <class T>
struct Named {
  std::string_view name;
  T value;
};

std::span<const Named<Key>> key_names();
std::span<const Named<MouseButton>> mouse_button_names();
std::span<const Named<GamepadButton>> gamepad_button_names();
std::span<const Named<GamepadAxis>> gamepad_axis_names();
// As the project file and recordings have them: "Space", "MouseLeft", "GamepadLeftX".
std::span<const Named<Button>> button_names();
std::span<const Named<Analog>> analog_names();
// Empty if there is no such button.
std::string_view name_of(Button button);

template <class Enumeration, class T>
Enumeration with_values(Enumeration declared, std::span<const Named<T>> names) {
  for (const auto& [name, value] : names) {
    declared.declaration.values.emplace_back(name, static_cast<std::int64_t>(value));
  }
  return declared;
}

MAGNETAR_DECLARE(with_values(
    enumeration<Key>("Key", "A place on the keyboard, named for what a US layout has there."),
    key_names()));
MAGNETAR_DECLARE(with_values(enumeration<MouseButton>("MouseButton", "A button of the mouse."),
                             mouse_button_names()));
MAGNETAR_DECLARE(with_values(
    enumeration<GamepadButton>("GamepadButton",
                               "A button of a gamepad, or a trigger or stick pushed halfway."),
    gamepad_button_names()));
MAGNETAR_DECLARE(with_values(enumeration<GamepadAxis>("GamepadAxis",
                                                      "A trigger, or one direction of a stick."),
                             gamepad_axis_names()));
MAGNETAR_DECLARE(with_values(
    enumeration<Button>("InputButton", "A key or button, as the project file names it.").hidden(),
    button_names()));
MAGNETAR_DECLARE(with_values(
    enumeration<Analog>("InputAnalog", "A stick or trigger, as the project file names it.")
        .hidden(),
    analog_names()));

}  // namespace magnetar::input
