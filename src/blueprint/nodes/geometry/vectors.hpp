#pragma once

#include "blueprint/nodes/maths/typed.hpp"
#include "magnetar/node.hpp"

// Directions, axes and normals may have any length.
namespace magnetar::nodes {

double dot(Any<"T"> a, Any<"T"> b);
MAGNETAR_DECLARE(
    data_node<dot>("dot",
                   "The dot product: for directions, 1 if alike, 0 if square, -1 if opposed.")
        .inputs("a", "b")
        .among("vec3", "vec2", "vec4")
        .specialised<typed::dot<Vec2>, typed::dot<Vec3>>()
        .category("Vectors")
        .effects(Effects::none));

inline Vec3 cross(Vec3 a, Vec3 b) { return cross(maths::widen(a), maths::widen(b)).vec3(); }
MAGNETAR_DECLARE(data_node<cross>("cross", "The cross product, which is at right angles to both.")
                     .inputs("a", "b")
                     .category("Vectors")
                     .effects(Effects::none));

double cross_2d(Vec2 a, Vec2 b);
MAGNETAR_DECLARE(data_node<cross_2d>(
                     "cross_2d", "The cross product in 2D: positive if b lies anticlockwise of a.")
                     .inputs("a", "b")
                     .category("Vectors")
                     .effects(Effects::none));

double length(Any<"T"> value);
MAGNETAR_DECLARE(data_node<length>("length", "How long a vector is.")
                     .inputs("value")
                     .among("vec3", "vec2", "vec4")
                     .specialised<typed::length<Vec2>, typed::length<Vec3>>()
                     .category("Vectors")
                     .effects(Effects::none));

double length_squared(Any<"T"> value);
MAGNETAR_DECLARE(data_node<length_squared>("length_squared", "A vector's length times itself.")
                     .inputs("value")
                     .among("vec3", "vec2", "vec4")
                     .specialised<typed::length_squared<Vec2>, typed::length_squared<Vec3>>()
                     .category("Vectors")
                     .effects(Effects::none));

double distance(Any<"T"> a, Any<"T"> b);
MAGNETAR_DECLARE(data_node<distance>("distance", "How far apart two points are.")
                     .inputs("a", "b")
                     .among("vec3", "vec2", "vec4")
                     .specialised<typed::distance<Vec2>, typed::distance<Vec3>>()
                     .category("Vectors")
                     .effects(Effects::none));

double distance_squared(Any<"T"> a, Any<"T"> b);
MAGNETAR_DECLARE(data_node<distance_squared>("distance_squared",
                                             "The distance between two points times itself.")
                     .inputs("a", "b")
                     .among("vec3", "vec2", "vec4")
                     .specialised<typed::distance_squared<Vec2>, typed::distance_squared<Vec3>>()
                     .category("Vectors")
                     .effects(Effects::none));

void normalize(Any<"T"> value, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<normalize>("normalize",
                                      "The same direction with length 1. A zero vector stays zero.")
                     .inputs("value")
                     .among("vec3", "vec2", "vec4", "quat")
                     .specialised<typed::normalize<Vec2>, typed::normalize<Vec3>>()
                     .category("Vectors")
                     .effects(Effects::none));

void direction_to(Any<"T"> from, Any<"T"> to, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<direction_to>(
                     "direction_to",
                     "The way from one point to another, with length 1, or zero if they meet.")
                     .inputs("from", "to")
                     .among("vec3", "vec2", "vec4")
                     .specialised<typed::direction_to<Vec2>, typed::direction_to<Vec3>>()
                     .category("Vectors")
                     .effects(Effects::none));

void with_length(Any<"T"> value, double length, AnyOut<"T"> result);
MAGNETAR_DECLARE(
    data_node<with_length>("with_length",
                           "The same direction with another length. A zero vector stays zero.")
        .inputs("value", "length = 1")
        .among("vec3", "vec2", "vec4")
        .specialised<typed::with_length<Vec2>, typed::with_length<Vec3>>()
        .category("Vectors")
        .effects(Effects::none));

void clamp_length(Any<"T"> value, double min, double max, AnyOut<"T"> result);
MAGNETAR_DECLARE(
    data_node<clamp_length>("clamp_length",
                            "Keeps a vector's length between two limits. A zero vector stays zero.")
        .inputs("value", "min = 0", "max = 1")
        .among("vec3", "vec2", "vec4")
        .specialised<typed::clamp_length<Vec2>, typed::clamp_length<Vec3>>()
        .category("Vectors")
        .effects(Effects::none));

void project(Any<"T"> value, Any<"T"> onto, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<project>("project", "The part of a vector that lies along another.")
                     .inputs("value", "onto")
                     .among("vec3", "vec2", "vec4")
                     .category("Vectors")
                     .effects(Effects::none));

void project_on_plane(Any<"T"> value, Any<"T"> normal, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<project_on_plane>("project_on_plane",
                                             "The part of a vector that slides along a surface.")
                     .inputs("value", "normal")
                     .among("vec3", "vec2", "vec4")
                     .category("Vectors")
                     .effects(Effects::none));

void reflect(Any<"T"> value, Any<"T"> normal, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<reflect>("reflect", "Bounces a vector off a surface.")
                     .inputs("value", "normal")
                     .among("vec3", "vec2", "vec4")
                     .category("Vectors")
                     .effects(Effects::none));

double angle_between(Any<"T"> a, Any<"T"> b);
MAGNETAR_DECLARE(
    data_node<angle_between>("angle_between",
                             "The angle between two directions or rotations, from 0 to pi.")
        .inputs("a", "b")
        .among("vec3", "vec2", "vec4", "quat")
        .category("Vectors")
        .effects(Effects::none));

double signed_angle(Vec3 from, Vec3 to, Vec3 axis);
MAGNETAR_DECLARE(
    data_node<signed_angle>("signed_angle",
                            "How far to turn about an axis to face another way, from -pi to pi.")
        .inputs("from", "to", "axis = [0, 1, 0]")
        .category("Vectors")
        .effects(Effects::none));

double signed_angle_2d(Vec2 from, Vec2 to);
MAGNETAR_DECLARE(
    data_node<signed_angle_2d>("signed_angle_2d",
                               "How far to turn anticlockwise to face another way, from -pi to pi.")
        .inputs("from", "to")
        .category("Vectors")
        .effects(Effects::none));

double angle_of(Vec2 value);
MAGNETAR_DECLARE(data_node<angle_of>("angle_of",
                                     "The angle from the X axis to a 2D vector, from -pi to pi.")
                     .inputs("value")
                     .category("Vectors")
                     .effects(Effects::none));

Vec2 direction_from_angle(double angle);
MAGNETAR_DECLARE(
    data_node<direction_from_angle>("direction_from_angle",
                                    "The 2D vector of length 1 at this angle from the X axis.")
        .inputs("angle")
        .category("Vectors")
        .effects(Effects::none));

Vec2 rotate_2d(Vec2 value, double angle);
MAGNETAR_DECLARE(data_node<rotate_2d>("rotate_2d",
                                      "Turns a 2D vector anticlockwise, from X towards Y.")
                     .inputs("value", "angle")
                     .category("Vectors")
                     .effects(Effects::none));

inline Vec2 perpendicular(Vec2 value) { return {0 - value.y, value.x}; }
MAGNETAR_DECLARE(data_node<perpendicular>("perpendicular",
                                          "Turns a 2D vector by exactly a quarter, anticlockwise.")
                     .inputs("value")
                     .category("Vectors")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
