#pragma once

#include "magnetar/node.hpp"

// Angles are radians, anticlockwise as seen from the tip of the axis. A quat need not have length
// 1, and one that is all zeros is no rotation.
namespace magnetar::nodes {

inline Quat make_quat(double x, double y, double z, double w) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
          static_cast<float>(w)};
}
MAGNETAR_DECLARE(data_node<make_quat>("make_quat",
                                      "A quaternion from its components, which are not angles.")
                     .inputs("x", "y", "z", "w = 1")
                     .category("Rotations")
                     .effects(Effects::none));

inline void break_quat(Quat value, Out<double> x, Out<double> y, Out<double> z, Out<double> w) {
  x = value.x;
  y = value.y;
  z = value.z;
  w = value.w;
}
MAGNETAR_DECLARE(data_node<break_quat>("break_quat",
                                       "A quaternion's components, which are not angles.")
                     .inputs("value")
                     .outputs("x", "y", "z", "w")
                     .category("Rotations")
                     .effects(Effects::none));

Quat rotation_from_axis_angle(Vec3 axis, double angle);
MAGNETAR_DECLARE(
    data_node<rotation_from_axis_angle>("rotation_from_axis_angle",
                                        "A turn about an axis, anticlockwise as seen from its tip.")
        .inputs("axis", "angle")
        .category("Rotations")
        .effects(Effects::none));

void rotation_to_axis_angle(Quat rotation, Out<Vec3> axis, Out<double> angle);
MAGNETAR_DECLARE(data_node<rotation_to_axis_angle>(
                     "rotation_to_axis_angle",
                     "The axis that a rotation turns about, and how far, from 0 to pi.")
                     .inputs("rotation")
                     .outputs("axis", "angle")
                     .category("Rotations")
                     .effects(Effects::none));

Quat rotation_from_euler(double pitch, double yaw, double roll);
MAGNETAR_DECLARE(data_node<rotation_from_euler>(
                     "rotation_from_euler",
                     "Yaws left about Y, then pitches up about its own X, then rolls about Z.")
                     .inputs("pitch", "yaw", "roll")
                     .category("Rotations")
                     .effects(Effects::none));

void rotation_to_euler(Quat rotation, Out<double> pitch, Out<double> yaw, Out<double> roll);
MAGNETAR_DECLARE(
    data_node<rotation_to_euler>("rotation_to_euler",
                                 "A rotation's three angles. Straight up or down, the roll is 0.")
        .inputs("rotation")
        .outputs("pitch", "yaw", "roll")
        .category("Rotations")
        .effects(Effects::none));

Quat rotation_between(Vec3 from, Vec3 to);
MAGNETAR_DECLARE(data_node<rotation_between>("rotation_between",
                                             "The shortest turn from one direction to another.")
                     .inputs("from", "to")
                     .category("Rotations")
                     .effects(Effects::none));

Quat look_rotation(Vec3 forward, Vec3 up);
MAGNETAR_DECLARE(
    data_node<look_rotation>("look_rotation",
                             "The rotation that faces a direction, and stays as upright as it can.")
        .inputs("forward", "up = [0, 1, 0]")
        .category("Rotations")
        .effects(Effects::none));

Quat combine_rotations(Quat first, Quat second);
MAGNETAR_DECLARE(
    data_node<combine_rotations>("combine_rotations",
                                 "One rotation and then another, both about the world's axes.")
        .inputs("first", "second")
        .category("Rotations")
        .effects(Effects::none));

Quat inverse_rotation(Quat rotation);
MAGNETAR_DECLARE(data_node<inverse_rotation>("inverse_rotation",
                                             "The rotation that undoes this one.")
                     .inputs("rotation")
                     .category("Rotations")
                     .effects(Effects::none));

Vec3 rotate_vector(Quat rotation, Vec3 vector);
MAGNETAR_DECLARE(data_node<rotate_vector>("rotate_vector", "Turns a vector by a rotation.")
                     .inputs("rotation", "vector")
                     .category("Rotations")
                     .effects(Effects::none));

Vec3 unrotate_vector(Quat rotation, Vec3 vector);
MAGNETAR_DECLARE(data_node<unrotate_vector>("unrotate_vector", "Turns a vector back by a rotation.")
                     .inputs("rotation", "vector")
                     .category("Rotations")
                     .effects(Effects::none));

Vec3 forward_vector(Any<"T"> value);
MAGNETAR_DECLARE(data_node<forward_vector>("forward_vector",
                                           "The way that a rotation or transform faces: its -Z.")
                     .inputs("value")
                     .among("quat", "transform")
                     .category("Rotations")
                     .effects(Effects::none));

Vec3 right_vector(Any<"T"> value);
MAGNETAR_DECLARE(data_node<right_vector>("right_vector",
                                         "The way to the right of a rotation or transform: its X.")
                     .inputs("value")
                     .among("quat", "transform")
                     .category("Rotations")
                     .effects(Effects::none));

Vec3 up_vector(Any<"T"> value);
MAGNETAR_DECLARE(data_node<up_vector>("up_vector",
                                      "The way up from a rotation or transform: its Y.")
                     .inputs("value")
                     .among("quat", "transform")
                     .category("Rotations")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
