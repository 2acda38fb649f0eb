#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "maths/intervals.hpp"

// Curves through keys, for any type that is shaped like the nodes' `Curve`. A graph can change keys
// as it can any array, so they are searched and never taken to be sorted.
namespace magnetar::maths {

inline constexpr double forever = std::numeric_limits<double>::infinity();

template <class Curve>
using KeyOf = std::remove_cvref_t<decltype(*std::declval<const Curve&>().keys.begin())>;

// Of keys at one time, the curve arrives at the first and leaves from the last.
template <class Curve>
const KeyOf<Curve>* latest_until(const Curve& curve, double time) {
  const KeyOf<Curve>* latest = nullptr;
  for (const KeyOf<Curve>& key : curve.keys) {
    if (key.time <= time && (latest == nullptr || key.time >= latest->time)) latest = &key;
  }
  return latest;
}

template <class Curve>
const KeyOf<Curve>* earliest_after(const Curve& curve, double time) {
  const KeyOf<Curve>* earliest = nullptr;
  for (const KeyOf<Curve>& key : curve.keys) {
    if (key.time > time && (earliest == nullptr || key.time < earliest->time)) earliest = &key;
  }
  return earliest;
}

// The harmonic mean of the slopes on either side is never steep enough to overshoot (Fritsch and
// Butland, 1984). Ends, peaks and troughs are level.
template <class Curve>
double automatic_tangent(const Curve& curve, const KeyOf<Curve>& key) {
  const KeyOf<Curve>* before = latest_until(curve, std::nextafter(key.time, -forever));
  const KeyOf<Curve>* after = earliest_after(curve, key.time);
  if (before == nullptr || after == nullptr) return 0;
  const double in = (key.value - before->value) / (key.time - before->time);
  const double out = (after->value - key.value) / (after->time - key.time);
  return in * out > 0 ? 2 * in * out / (in + out) : 0;
}

template <class Curve>
double curve_value(const Curve& curve, double time) {
  using Interpolation = decltype(KeyOf<Curve>::interpolation);
  if (std::isnan(time)) return time;
  const KeyOf<Curve>* from = latest_until(curve, time);
  const KeyOf<Curve>* to = earliest_after(curve, time);
  if (from == nullptr) return to != nullptr ? to->value : 0;
  if (to == nullptr || from->interpolation == Interpolation::constant) return from->value;

  const double span = to->time - from->time;
  const double alpha = (time - from->time) / span;
  if (from->interpolation == Interpolation::linear) return lerp(from->value, to->value, alpha);

  const bool is_automatic = from->interpolation == Interpolation::automatic;
  const double leaving = is_automatic ? automatic_tangent(curve, *from) : from->out_tangent;
  const double arriving = is_automatic ? automatic_tangent(curve, *to) : to->in_tangent;
  const double rest = 1 - alpha;
  return lerp(from->value, to->value, smooth(alpha)) +
         span * alpha * rest * (leaving * rest - arriving * alpha);
}

}  // namespace magnetar::maths
