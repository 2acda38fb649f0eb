#pragma once

#include "magnetar/node.hpp"

namespace magnetar::nodes {

inline Vec2 make_vec2(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }
MAGNETAR_DECLARE(data_node<make_vec2>("make_vec2", "A 2D vector from its components.")
                     .inputs("x", "y")
                     .category("Vectors")
                     .effects(Effects::none));

inline void break_vec2(Vec2 value, Out<double> x, Out<double> y) {
  x = value.x;
  y = value.y;
}
MAGNETAR_DECLARE(data_node<break_vec2>("break_vec2", "A 2D vector's components.")
                     .inputs("value")
                     .outputs("x", "y")
                     .category("Vectors")
                     .effects(Effects::none));

inline Vec4 make_vec4(double x, double y, double z, double w) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
          static_cast<float>(w)};
}
MAGNETAR_DECLARE(data_node<make_vec4>("make_vec4", "A 4D vector from its components.")
                     .inputs("x", "y", "z", "w")
                     .category("Vectors")
                     .effects(Effects::none));

inline void break_vec4(Vec4 value, Out<double> x, Out<double> y, Out<double> z, Out<double> w) {
  x = value.x;
  y = value.y;
  z = value.z;
  w = value.w;
}
MAGNETAR_DECLARE(data_node<break_vec4>("break_vec4", "A 4D vector's components.")
                     .inputs("value")
                     .outputs("x", "y", "z", "w")
                     .category("Vectors")
                     .effects(Effects::none));

void with_x(Any<"T"> value, double x, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<with_x>("with_x", "The vector with another x.")
                     .inputs("value", "x")
                     .among("vec3", "vec2", "vec4")
                     .category("Vectors")
                     .effects(Effects::none));

void with_y(Any<"T"> value, double y, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<with_y>("with_y", "The vector with another y.")
                     .inputs("value", "y")
                     .among("vec3", "vec2", "vec4")
                     .category("Vectors")
                     .effects(Effects::none));

void with_z(Any<"T"> value, double z, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<with_z>("with_z", "The vector with another z.")
                     .inputs("value", "z")
                     .among("vec3", "vec4")
                     .category("Vectors")
                     .effects(Effects::none));

inline Vec4 with_w(Vec4 value, double w) {
  return {value.x, value.y, value.z, static_cast<float>(w)};
}
MAGNETAR_DECLARE(data_node<with_w>("with_w", "The vector with another w.")
                     .inputs("value", "w")
                     .category("Vectors")
                     .effects(Effects::none));

Vec2 to_vec2(Any<"T"> value);
MAGNETAR_DECLARE(data_node<to_vec2>("to_vec2", "The first two components, or a number twice.")
                     .inputs("value")
                     .among("vec3", "vec4", "float")
                     .category("Vectors")
                     .effects(Effects::none));

Vec3 to_vec3(Any<"T"> value);
MAGNETAR_DECLARE(
    data_node<to_vec3>("to_vec3",
                       "The first three components, padded with 0, or a number three times.")
        .inputs("value")
        .among("vec2", "vec4", "color", "float")
        .category("Vectors")
        .effects(Effects::none));

Vec4 to_vec4(Any<"T"> value);
MAGNETAR_DECLARE(data_node<to_vec4>("to_vec4",
                                    "The components, padded with 0, or a number four times.")
                     .inputs("value")
                     .among("vec3", "vec2", "color", "quat", "float")
                     .category("Vectors")
                     .effects(Effects::none));

double min_component(Any<"T"> value);
MAGNETAR_DECLARE(data_node<min_component>("min_component", "The smallest of a vector's components.")
                     .inputs("value")
                     .among("vec3", "vec2", "vec4")
                     .category("Vectors")
                     .effects(Effects::none));

double max_component(Any<"T"> value);
MAGNETAR_DECLARE(data_node<max_component>("max_component", "The largest of a vector's components.")
                     .inputs("value")
                     .among("vec3", "vec2", "vec4")
                     .category("Vectors")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
