#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

enum class Interpolation : std::uint8_t { linear, constant, smooth, automatic };
MAGNETAR_DECLARE(enumeration<Interpolation>(
                     "Interpolation",
                     "Smooth follows the keys' tangents. Auto finds ones that never overshoot.")
                     .value("Linear", Interpolation::linear)
                     .value("Constant", Interpolation::constant)
                     .value("Smooth", Interpolation::smooth)
                     .value("Auto", Interpolation::automatic));

struct CurveKey {
  double time = 0;
  double value = 0;
  Interpolation interpolation = Interpolation::linear;
  double in_tangent = 0;
  double out_tangent = 0;
};
MAGNETAR_DECLARE(
    structure<CurveKey>("CurveKey", "A point that a curve passes through.")
        .field<&CurveKey::time>("time", "In seconds.")
        .field<&CurveKey::value>("value", "The curve's value at that time.")
        .field<&CurveKey::interpolation>("interpolation", "How the curve goes on to the next key.")
        .field<&CurveKey::in_tangent>("in_tangent", "The slope on arriving, per second.")
        .field<&CurveKey::out_tangent>("out_tangent", "The slope on leaving, per second."));

struct Curve {
  Array<CurveKey> keys;
};
MAGNETAR_DECLARE(structure<Curve>("Curve", "A value that changes with time.")
                     .field<&Curve::keys>("keys",
                                          "In any order. Two at the same time make a jump."));

double curve_value(const Curve& curve, double time);
MAGNETAR_DECLARE(
    data_node<curve_value>("curve_value",
                           "The value at a time. It is level beyond the keys, and 0 with none.")
        .inputs("curve", "time")
        .category("Easing")
        .effects(Effects::none));

double curve_length(const Curve& curve);
MAGNETAR_DECLARE(data_node<curve_length>("curve_length",
                                         "The time of the latest key, or 0 with none.")
                     .inputs("curve")
                     .category("Easing")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
