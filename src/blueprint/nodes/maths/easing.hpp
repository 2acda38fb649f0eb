#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

enum class Easing : std::uint8_t {
  linear,
  smooth,
  smoother,
  sine_in,
  sine_out,
  sine_in_out,
  quad_in,
  quad_out,
  quad_in_out,
  cubic_in,
  cubic_out,
  cubic_in_out,
  quart_in,
  quart_out,
  quart_in_out,
  quint_in,
  quint_out,
  quint_in_out,
  expo_in,
  expo_out,
  expo_in_out,
  circ_in,
  circ_out,
  circ_in_out,
  back_in,
  back_out,
  back_in_out,
  elastic_in,
  elastic_out,
  elastic_in_out,
  bounce_in,
  bounce_out,
  bounce_in_out,
};
MAGNETAR_DECLARE(
    enumeration<Easing>("Easing", "The shape of a motion. In starts gently, and Out ends gently.")
        .value("Linear", Easing::linear)
        .value("Smooth", Easing::smooth)
        .value("Smoother", Easing::smoother)
        .value("SineIn", Easing::sine_in)
        .value("SineOut", Easing::sine_out)
        .value("SineInOut", Easing::sine_in_out)
        .value("QuadIn", Easing::quad_in)
        .value("QuadOut", Easing::quad_out)
        .value("QuadInOut", Easing::quad_in_out)
        .value("CubicIn", Easing::cubic_in)
        .value("CubicOut", Easing::cubic_out)
        .value("CubicInOut", Easing::cubic_in_out)
        .value("QuartIn", Easing::quart_in)
        .value("QuartOut", Easing::quart_out)
        .value("QuartInOut", Easing::quart_in_out)
        .value("QuintIn", Easing::quint_in)
        .value("QuintOut", Easing::quint_out)
        .value("QuintInOut", Easing::quint_in_out)
        .value("ExpoIn", Easing::expo_in)
        .value("ExpoOut", Easing::expo_out)
        .value("ExpoInOut", Easing::expo_in_out)
        .value("CircIn", Easing::circ_in)
        .value("CircOut", Easing::circ_out)
        .value("CircInOut", Easing::circ_in_out)
        .value("BackIn", Easing::back_in)
        .value("BackOut", Easing::back_out)
        .value("BackInOut", Easing::back_in_out)
        .value("ElasticIn", Easing::elastic_in)
        .value("ElasticOut", Easing::elastic_out)
        .value("ElasticInOut", Easing::elastic_in_out)
        .value("BounceIn", Easing::bounce_in)
        .value("BounceOut", Easing::bounce_out)
        .value("BounceInOut", Easing::bounce_in_out));

double ease(double alpha, Easing easing);
MAGNETAR_DECLARE(data_node<ease>("ease",
                                 "Reshapes progress from 0 to 1, to which it is first clamped.")
                     .inputs("alpha", "easing = \"Smooth\"")
                     .category("Easing")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
