#pragma once

// The nodes that poll input. C++ components may call them too.

#include <cstdint>

#include "input/controls.hpp"
#include "magnetar/node.hpp"

namespace magnetar::input {

bool is_key_down(const Context& context, Key key);
bool is_key_just_pressed(const Context& context, Key key);
bool is_key_just_released(const Context& context, Key key);

bool is_mouse_button_down(const Context& context, MouseButton button);
bool is_mouse_button_just_pressed(const Context& context, MouseButton button);
bool is_mouse_button_just_released(const Context& context, MouseButton button);
Vec2 mouse_position(const Context& context);
Vec2 mouse_motion(const Context& context);
Vec2 mouse_wheel(const Context& context);

bool is_gamepad_button_down(const Context& context, GamepadButton button, std::int64_t gamepad);
bool is_gamepad_button_just_pressed(const Context& context, GamepadButton button,
                                    std::int64_t gamepad);
bool is_gamepad_button_just_released(const Context& context, GamepadButton button,
                                     std::int64_t gamepad);
double gamepad_axis(const Context& context, GamepadAxis axis, std::int64_t gamepad);
bool is_gamepad_connected(const Context& context, std::int64_t gamepad);

bool is_action_down(const Context& context, const String& action);
bool is_action_just_pressed(const Context& context, const String& action);
bool is_action_just_released(const Context& context, const String& action);
double input_axis(const Context& context, const String& axis);
Vec2 input_vector(const Context& context, const String& x_axis, const String& y_axis);

// Each of these fails if the subsystem is not running, and some if a name is not known.
template <class Node>
Node polling(Node node) {
  using Effects = decltype(node.declaration.effects);
  return static_cast<Node&&>(node)
      .effects(Effects::reads_world | Effects::may_fail)
      .steady()
      .category("Input");
}

MAGNETAR_DECLARE(
    polling(data_node<is_key_down>("is_key_down", "Whether a key is held.").inputs("key")));
MAGNETAR_DECLARE(polling(data_node<is_key_just_pressed>("is_key_just_pressed",
                                                        "Whether a key went down in this tick.")
                             .inputs("key")));
MAGNETAR_DECLARE(polling(data_node<is_key_just_released>("is_key_just_released",
                                                         "Whether a key came up in this tick.")
                             .inputs("key")));

MAGNETAR_DECLARE(polling(data_node<is_mouse_button_down>("is_mouse_button_down",
                                                         "Whether a mouse button is held.")
                             .inputs("button")));
MAGNETAR_DECLARE(polling(
    data_node<is_mouse_button_just_pressed>("is_mouse_button_just_pressed",
                                            "Whether a mouse button went down in this tick.")
        .inputs("button")));
MAGNETAR_DECLARE(
    polling(data_node<is_mouse_button_just_released>("is_mouse_button_just_released",
                                                     "Whether a mouse button came up in this tick.")
                .inputs("button")));
MAGNETAR_DECLARE(polling(data_node<mouse_position>(
    "mouse_position", "Where the pointer is, from the window's top left corner.")));
MAGNETAR_DECLARE(polling(data_node<mouse_motion>(
    "mouse_motion", "How far the mouse moved in this tick, to the right and down.")));
MAGNETAR_DECLARE(polling(data_node<mouse_wheel>(
    "mouse_wheel", "How far the wheel turned in this tick, to the right and away.")));

MAGNETAR_DECLARE(
    polling(data_node<is_gamepad_button_down>("is_gamepad_button_down",
                                              "Whether a button is held. Gamepad -1 is any.")
                .inputs("button", "gamepad = -1")));
MAGNETAR_DECLARE(polling(data_node<is_gamepad_button_just_pressed>(
                             "is_gamepad_button_just_pressed",
                             "Whether a button went down in this tick. Gamepad -1 is any.")
                             .inputs("button", "gamepad = -1")));
MAGNETAR_DECLARE(polling(data_node<is_gamepad_button_just_released>(
                             "is_gamepad_button_just_released",
                             "Whether a button came up in this tick. Gamepad -1 is any.")
                             .inputs("button", "gamepad = -1")));
MAGNETAR_DECLARE(
    polling(data_node<gamepad_axis>(
                "gamepad_axis",
                "A stick or trigger, with no dead zone. Gamepad -1 is the one pushed furthest.")
                .inputs("axis", "gamepad = -1")));
MAGNETAR_DECLARE(
    polling(data_node<is_gamepad_connected>("is_gamepad_connected",
                                            "Whether a gamepad is plugged in. Gamepad -1 is any.")
                .inputs("gamepad = -1")));

MAGNETAR_DECLARE(polling(
    data_node<is_action_down>("is_action_down", "Whether an action is held.").inputs("action")));
MAGNETAR_DECLARE(polling(data_node<is_action_just_pressed>(
                             "is_action_just_pressed", "Whether an action went down in this tick.")
                             .inputs("action")));
MAGNETAR_DECLARE(polling(data_node<is_action_just_released>(
                             "is_action_just_released", "Whether an action came up in this tick.")
                             .inputs("action")));
MAGNETAR_DECLARE(polling(data_node<input_axis>("input_axis",
                                               "The value of a named axis, from -1 to 1.")
                             .inputs("axis")));
MAGNETAR_DECLARE(polling(data_node<input_vector>("input_vector",
                                                 "Two named axes as a vector, no longer than 1.")
                             .inputs("x_axis", "y_axis")));

}  // namespace magnetar::input
