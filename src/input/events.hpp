#pragma once

#include <cstdint>

#include "input/controls.hpp"
#include "magnetar/node.hpp"

namespace magnetar::input {

inline constexpr Event<Key, bool> on_input_key{"on_input_key"};
inline constexpr Event<MouseButton, bool, Vec2> on_input_mouse{"on_input_mouse"};
inline constexpr Event<GamepadButton, bool, std::int64_t> on_input_gamepad{"on_input_gamepad"};
inline constexpr Event<String, bool> on_input_action{"on_input_action"};
inline constexpr Event<std::int64_t, bool> on_gamepad_connection{"on_gamepad_connection"};

MAGNETAR_DECLARE(event_node(on_input_key, "A key went down or came up.")
                     .outputs("key", "pressed")
                     .category("Input"));
MAGNETAR_DECLARE(event_node(on_input_mouse, "A mouse button went down or came up.")
                     .outputs("button", "pressed", "position")
                     .category("Input"));
MAGNETAR_DECLARE(event_node(on_input_gamepad, "A gamepad's button went down or came up.")
                     .outputs("button", "pressed", "gamepad")
                     .category("Input"));
MAGNETAR_DECLARE(event_node(on_input_action,
                            "The first of an action's bindings went down, or the last came up.")
                     .outputs("action", "pressed")
                     .category("Input"));
MAGNETAR_DECLARE(event_node(on_gamepad_connection, "A gamepad was plugged in or unplugged.")
                     .outputs("gamepad", "connected")
                     .category("Input"));

}  // namespace magnetar::input
