#pragma once

// The generic nodes that games use most, for one type each. Generated code has these inline, so
// this header is light.

#include <type_traits>

#include "maths/intervals.hpp"
#include "maths/vec4d.hpp"

namespace magnetar::nodes::typed {

using maths::Vec4d;
using maths::widen;

// With a `Vec4d` for V, these serve the generic nodes too.
inline Vec4d widen(Vec4d lanes) { return lanes; }

template <class V>
V narrow(Vec4d lanes) {
  if constexpr (std::is_same_v<V, Vec2>) {
    return lanes.vec2();
  } else if constexpr (std::is_same_v<V, Vec3>) {
    return lanes.vec3();
  } else {
    return lanes;
  }
}

template <class V>
double dot(V a, V b) {
  return maths::dot(widen(a), widen(b));
}

template <class V>
double length(V value) {
  return maths::length(widen(value));
}

template <class V>
double length_squared(V value) {
  return typed::dot(value, value);
}

template <class V>
double distance(V a, V b) {
  return maths::length(widen(b) - widen(a));
}

template <class V>
double distance_squared(V a, V b) {
  return length_squared(widen(b) - widen(a));
}

template <class V>
V normalize(V value) {
  return narrow<V>(normalized(widen(value)));
}

template <class V>
V direction_to(V from, V to) {
  return narrow<V>(normalized(widen(to) - widen(from)));
}

template <class V>
V with_length(V value, double length) {
  return narrow<V>(normalized(widen(value)) * length);
}

template <class V>
V clamp_length(V value, double min, double max) {
  const double length = maths::clamp(typed::length(value), min, max);
  return with_length(value, length < 0 ? 0 : length);
}

template <class V>
V lerp(V from, V to, double alpha) {
  const auto blend = [=](double a, double b) { return maths::lerp(a, b, alpha); };
  return narrow<V>(lanewise(blend, widen(from), widen(to)));
}

inline double move_number_towards(double from, double to, double max_step) {
  const double step = max_step < 0 ? 0 : max_step;
  return maths::clamp(to, from - step, from + step);
}

// How far to blend, in order to go at most a step of the gap.
inline double share_of_step(double gap, double max_step) {
  const double step = max_step < 0 ? 0 : max_step;
  return gap <= step ? 1 : step / gap;
}

template <class V>
V move_towards(V from, V to, double max_step) {
  return typed::lerp(from, to, share_of_step(typed::distance(from, to), max_step));
}

}  // namespace magnetar::nodes::typed
