#pragma once

#include "blueprint/nodes/maths/typed.hpp"
#include "magnetar/node.hpp"

// A result must not lie where an input does, since making an `AnyOut` resets it.
namespace magnetar::nodes {

void lerp(Any<"T"> from, Any<"T"> to, double alpha, AnyOut<"T"> result);
MAGNETAR_DECLARE(
    data_node<lerp>("lerp",
                    "Blends two values as alpha goes from 0 to 1. Rotations go the short way.")
        .inputs("from", "to", "alpha")
        .among("float", "vec2", "vec3", "vec4", "color", "quat", "transform")
        .specialised<maths::lerp, typed::lerp<Vec2>, typed::lerp<Vec3>>()
        .category("Maths")
        .effects(Effects::none));

void move_towards(Any<"T"> from, Any<"T"> to, double max_step, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<move_towards>(
                     "move_towards", "Goes at most a step, in units or radians, and never too far.")
                     .inputs("from", "to", "max_step")
                     .among("float", "vec2", "vec3", "vec4", "color", "quat")
                     .specialised<typed::move_number_towards, typed::move_towards<Vec2>,
                                  typed::move_towards<Vec3>>()
                     .category("Maths")
                     .effects(Effects::none));

void damp(Any<"T"> from, Any<"T"> to, double half_life, double delta_time, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<damp>("damp",
                                 "Closes half the gap in each half-life, whatever the tick rate.")
                     .inputs("from", "to", "half_life", "delta_time")
                     .among("float", "vec2", "vec3", "vec4", "color", "quat", "transform")
                     .category("Maths")
                     .effects(Effects::none));

void spring(Any<"T"> from, Any<"T"> to, Any<"T"> velocity, double smooth_time, double delta_time,
            AnyOut<"T"> new_velocity, AnyOut<"T"> result);
MAGNETAR_DECLARE(
    data_node<spring>("spring",
                      "Follows a target without wobbling. Keep the new velocity for next time.")
        .inputs("from", "to", "velocity", "smooth_time", "delta_time")
        .outputs("new_velocity")
        .among("float", "vec2", "vec3", "vec4", "color")
        .category("Maths")
        .effects(Effects::none));

void bezier(Any<"T"> from, Any<"T"> from_handle, Any<"T"> to_handle, Any<"T"> to, double alpha,
            AnyOut<"T"> result);
MAGNETAR_DECLARE(
    data_node<bezier>("bezier", "A point along a cubic curve, which is pulled towards its handles.")
        .inputs("from", "from_handle", "to_handle", "to", "alpha")
        .among("float", "vec2", "vec3", "vec4", "color")
        .category("Maths")
        .effects(Effects::none));

}  // namespace magnetar::nodes
