#include <algorithm>
#include <list>
#include <string>
#include <vector>

#include "input/controls.hpp"

namespace magnetar::input {
namespace {

// clang-format off
constexpr Named<Key> keys[] = {
  {"A", Key::a}, {"B", Key::b}, {"C", Key::c}, {"D", Key::d}, {"E", Key::e}, {"F", Key::f},
  {"G", Key::g}, {"H", Key::h}, {"I", Key::i}, {"J", Key::j}, {"K", Key::k}, {"L", Key::l},
  {"M", Key::m}, {"N", Key::n}, {"O", Key::o}, {"P", Key::p}, {"Q", Key::q}, {"R", Key::r},
  {"S", Key::s}, {"T", Key::t}, {"U", Key::u}, {"V", Key::v}, {"W", Key::w}, {"X", Key::x},
  {"Y", Key::y}, {"Z", Key::z}, {"Digit1", Key::digit_1}, {"Digit2", Key::digit_2},
  {"Digit3", Key::digit_3}, {"Digit4", Key::digit_4}, {"Digit5", Key::digit_5},
  {"Digit6", Key::digit_6}, {"Digit7", Key::digit_7}, {"Digit8", Key::digit_8},
  {"Digit9", Key::digit_9}, {"Digit0", Key::digit_0}, {"Enter", Key::enter},
  {"Escape", Key::escape}, {"Backspace", Key::backspace}, {"Tab", Key::tab}, {"Space", Key::space},
  {"Minus", Key::minus}, {"Equals", Key::equals}, {"LeftBracket", Key::left_bracket},
  {"RightBracket", Key::right_bracket}, {"Backslash", Key::backslash},
  {"Semicolon", Key::semicolon}, {"Apostrophe", Key::apostrophe}, {"Grave", Key::grave},
  {"Comma", Key::comma}, {"Period", Key::period}, {"Slash", Key::slash},
  {"CapsLock", Key::caps_lock}, {"F1", Key::f1}, {"F2", Key::f2}, {"F3", Key::f3}, {"F4", Key::f4},
  {"F5", Key::f5}, {"F6", Key::f6}, {"F7", Key::f7}, {"F8", Key::f8}, {"F9", Key::f9},
  {"F10", Key::f10}, {"F11", Key::f11}, {"F12", Key::f12}, {"PrintScreen", Key::print_screen},
  {"ScrollLock", Key::scroll_lock}, {"Pause", Key::pause}, {"Insert", Key::insert},
  {"Home", Key::home}, {"PageUp", Key::page_up}, {"Delete", Key::delete_}, {"End", Key::end},
  {"PageDown", Key::page_down}, {"Right", Key::right}, {"Left", Key::left}, {"Down", Key::down},
  {"Up", Key::up}, {"NumLock", Key::num_lock}, {"NumpadDivide", Key::numpad_divide},
  {"NumpadMultiply", Key::numpad_multiply}, {"NumpadMinus", Key::numpad_minus},
  {"NumpadPlus", Key::numpad_plus}, {"NumpadEnter", Key::numpad_enter}, {"Numpad1", Key::numpad_1},
  {"Numpad2", Key::numpad_2}, {"Numpad3", Key::numpad_3}, {"Numpad4", Key::numpad_4},
  {"Numpad5", Key::numpad_5}, {"Numpad6", Key::numpad_6}, {"Numpad7", Key::numpad_7},
  {"Numpad8", Key::numpad_8}, {"Numpad9", Key::numpad_9}, {"Numpad0", Key::numpad_0},
  {"NumpadPeriod", Key::numpad_period}, {"IsoBackslash", Key::iso_backslash}, {"Menu", Key::menu},
  {"NumpadEquals", Key::numpad_equals}, {"F13", Key::f13}, {"F14", Key::f14}, {"F15", Key::f15},
  {"F16", Key::f16}, {"F17", Key::f17}, {"F18", Key::f18}, {"F19", Key::f19}, {"F20", Key::f20},
  {"F21", Key::f21}, {"F22", Key::f22}, {"F23", Key::f23}, {"F24", Key::f24}, {"Ro", Key::ro},
  {"Kana", Key::kana}, {"Yen", Key::yen}, {"Convert", Key::convert},
  {"NonConvert", Key::non_convert}, {"LeftControl", Key::left_control},
  {"LeftShift", Key::left_shift}, {"LeftAlt", Key::left_alt}, {"LeftMeta", Key::left_meta},
  {"RightControl", Key::right_control}, {"RightShift", Key::right_shift},
  {"RightAlt", Key::right_alt}, {"RightMeta", Key::right_meta},
};
// clang-format on

constexpr Named<MouseButton> mouse_buttons[] = {{"Left", MouseButton::left},
                                                {"Middle", MouseButton::middle},
                                                {"Right", MouseButton::right},
                                                {"Back", MouseButton::back},
                                                {"Forward", MouseButton::forward}};

constexpr Named<GamepadButton> gamepad_buttons[] = {
    {"South", GamepadButton::south},
    {"East", GamepadButton::east},
    {"West", GamepadButton::west},
    {"North", GamepadButton::north},
    {"Back", GamepadButton::back},
    {"Guide", GamepadButton::guide},
    {"Start", GamepadButton::start},
    {"LeftStick", GamepadButton::left_stick},
    {"RightStick", GamepadButton::right_stick},
    {"LeftShoulder", GamepadButton::left_shoulder},
    {"RightShoulder", GamepadButton::right_shoulder},
    {"DpadUp", GamepadButton::dpad_up},
    {"DpadDown", GamepadButton::dpad_down},
    {"DpadLeft", GamepadButton::dpad_left},
    {"DpadRight", GamepadButton::dpad_right},
    {"Share", GamepadButton::share},
    {"RightPaddle1", GamepadButton::right_paddle_1},
    {"LeftPaddle1", GamepadButton::left_paddle_1},
    {"RightPaddle2", GamepadButton::right_paddle_2},
    {"LeftPaddle2", GamepadButton::left_paddle_2},
    {"Touchpad", GamepadButton::touchpad},
    {"LeftTrigger", GamepadButton::left_trigger},
    {"RightTrigger", GamepadButton::right_trigger},
    {"LeftStickLeft", GamepadButton::left_stick_left},
    {"LeftStickRight", GamepadButton::left_stick_right},
    {"LeftStickDown", GamepadButton::left_stick_down},
    {"LeftStickUp", GamepadButton::left_stick_up},
    {"RightStickLeft", GamepadButton::right_stick_left},
    {"RightStickRight", GamepadButton::right_stick_right},
    {"RightStickDown", GamepadButton::right_stick_down},
    {"RightStickUp", GamepadButton::right_stick_up},
};

constexpr Named<GamepadAxis> gamepad_axes[] = {
    {"LeftX", GamepadAxis::left_x},
    {"LeftY", GamepadAxis::left_y},
    {"RightX", GamepadAxis::right_x},
    {"RightY", GamepadAxis::right_y},
    {"LeftTrigger", GamepadAxis::left_trigger},
    {"RightTrigger", GamepadAxis::right_trigger},
};

// Names that are put together, with the text that their views point into.
template <class T>
class Prefixed {
 public:
  template <class Part>
  void add(std::string_view prefix, std::span<const Named<Part>> parts) {
    for (const auto& [name, value] : parts) {
      names_.push_back({texts_.emplace_back(prefix).append(name), T(value)});
    }
  }
  [[nodiscard]] std::span<const Named<T>> names() const { return names_; }

 private:
  std::list<std::string> texts_;
  std::vector<Named<T>> names_;
};

}  // namespace

std::span<const Named<Key>> key_names() { return keys; }
std::span<const Named<MouseButton>> mouse_button_names() { return mouse_buttons; }
std::span<const Named<GamepadButton>> gamepad_button_names() { return gamepad_buttons; }
std::span<const Named<GamepadAxis>> gamepad_axis_names() { return gamepad_axes; }

std::span<const Named<Button>> button_names() {
  static const Prefixed<Button> all = [] {
    Prefixed<Button> made;
    made.add("", key_names());
    made.add("Mouse", mouse_button_names());
    made.add("Gamepad", gamepad_button_names());
    return made;
  }();
  return all.names();
}

std::span<const Named<Analog>> analog_names() {
  static const Prefixed<Analog> all = [] {
    Prefixed<Analog> made;
    made.add("Gamepad", gamepad_axis_names());
    return made;
  }();
  return all.names();
}

std::string_view name_of(Button button) {
  const auto found = std::ranges::find(button_names(), button, &Named<Button>::value);
  return found == button_names().end() ? std::string_view() : found->name;
}

}  // namespace magnetar::input
