#pragma once

#include "magnetar/node.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::nodes {

inline double pi() { return maths::pi; }
MAGNETAR_DECLARE(
    data_node<pi>("pi", "Half a turn, in radians.").category("Maths").effects(Effects::none));

inline double tau() { return maths::tau; }
MAGNETAR_DECLARE(
    data_node<tau>("tau", "A whole turn, in radians.").category("Maths").effects(Effects::none));

inline double degrees_to_radians(double degrees) { return degrees / 180 * maths::pi; }
MAGNETAR_DECLARE(data_node<degrees_to_radians>("degrees_to_radians",
                                               "An angle in radians, as other nodes take it.")
                     .inputs("degrees")
                     .category("Maths")
                     .effects(Effects::none));

inline double radians_to_degrees(double radians) { return radians / maths::pi * 180; }
MAGNETAR_DECLARE(data_node<radians_to_degrees>("radians_to_degrees", "An angle in degrees.")
                     .inputs("radians")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::tan>("tan", "The tangent, of radians.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

double asin(double value);
MAGNETAR_DECLARE(data_node<asin>("asin",
                                 "The angle with this sine, which is first clamped to -1 to 1.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

double acos(double value);
MAGNETAR_DECLARE(data_node<acos>("acos",
                                 "The angle with this cosine, which is first clamped to -1 to 1.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::atan>("atan", "The angle with this tangent.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::atan2>("atan2",
                                         "The angle from the X axis to a point, from -pi to pi.")
                     .inputs("y", "x")
                     .category("Maths")
                     .effects(Effects::none));

double wrap_angle(double angle);
MAGNETAR_DECLARE(data_node<wrap_angle>("wrap_angle",
                                       "The same direction as an angle above -pi and up to pi.")
                     .inputs("angle")
                     .category("Maths")
                     .effects(Effects::none));

double angle_difference(double from, double to);
MAGNETAR_DECLARE(
    data_node<angle_difference>("angle_difference",
                                "The shortest turn from one angle to another, with its sign.")
        .inputs("from", "to")
        .category("Maths")
        .effects(Effects::none));

double lerp_angle(double from, double to, double alpha);
MAGNETAR_DECLARE(data_node<lerp_angle>("lerp_angle",
                                       "Turns part of the way to an angle, the short way round.")
                     .inputs("from", "to", "alpha")
                     .category("Maths")
                     .effects(Effects::none));

double move_towards_angle(double from, double to, double max_step);
MAGNETAR_DECLARE(
    data_node<move_towards_angle>("move_towards_angle",
                                  "Turns the short way round by at most a step, and never too far.")
        .inputs("from", "to", "max_step")
        .category("Maths")
        .effects(Effects::none));

double clamp_angle(double angle, double min, double max);
MAGNETAR_DECLARE(data_node<clamp_angle>("clamp_angle",
                                        "The nearest angle on the arc that rises from min to max.")
                     .inputs("angle", "min", "max")
                     .category("Maths")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
