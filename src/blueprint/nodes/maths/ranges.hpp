#pragma once

#include "blueprint/nodes/maths/typed.hpp"
#include "magnetar/node.hpp"

// Wherever a node takes `min` and `max`, they may come in either order.
namespace magnetar::nodes {

void clamp(Any<"T"> value, Any<"T"> min, Any<"T"> max, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<clamp>("clamp", "Keeps a number, or each component, between two limits.")
                     .inputs("value", "min = 0", "max = 1")
                     .among("float", "int", "vec2", "vec3", "vec4", "color")
                     .specialised<maths::clamp<double>, maths::clamp<std::int64_t>>()
                     .category("Maths")
                     .effects(Effects::none));

void wrap(Any<"T"> value, Any<"T"> min, Any<"T"> max, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<wrap>("wrap", "Goes round from min up to max, which it leaves out.")
                     .inputs("value", "min = 0", "max = 1")
                     .among("float", "int", "vec2", "vec3", "vec4")
                     .category("Maths")
                     .effects(Effects::none));

double ping_pong(double value, double min, double max);
MAGNETAR_DECLARE(data_node<ping_pong>("ping_pong",
                                      "Bounces a rising value back and forth between two limits.")
                     .inputs("value", "min = 0", "max = 1")
                     .category("Maths")
                     .effects(Effects::none));

void snap(Any<"T"> value, Any<"T"> step, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<snap>("snap",
                                 "The nearest multiple of the step. A step of 0 changes nothing.")
                     .inputs("value", "step = 1")
                     .among("float", "int", "vec2", "vec3", "vec4")
                     .category("Maths")
                     .effects(Effects::none));

double inverse_lerp(double from, double to, double value);
MAGNETAR_DECLARE(data_node<inverse_lerp>("inverse_lerp",
                                         "How far along a value lies: 0 at from, and 1 at to.")
                     .inputs("from", "to", "value")
                     .category("Maths")
                     .effects(Effects::none));

double map_range(double value, double from_min, double from_max, double to_min, double to_max,
                 bool clamped);
MAGNETAR_DECLARE(data_node<map_range>("map_range",
                                      "Carries a value from one range over to another.")
                     .inputs("value", "from_min = 0", "from_max = 1", "to_min = 0", "to_max = 1",
                             "clamped = false")
                     .category("Maths")
                     .effects(Effects::none));

double smoothstep(double from, double to, double value);
MAGNETAR_DECLARE(
    data_node<smoothstep>("smoothstep",
                          "Rises gently from 0 to 1 as the value goes between from and to.")
        .inputs("from", "to", "value")
        .category("Maths")
        .effects(Effects::none));

}  // namespace magnetar::nodes
