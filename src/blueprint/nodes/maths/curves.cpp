#include "blueprint/nodes/maths/curves.hpp"

#include <cmath>
#include <limits>

#include "maths/intervals.hpp"

// A graph can change keys as it can any array, so they are searched and never taken to be sorted.
namespace magnetar::nodes {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

// Of keys at one time, the curve arrives at the first and leaves from the last.
const CurveKey* latest_until(const Curve& curve, double time) {
  const CurveKey* latest = nullptr;
  for (const CurveKey& key : curve.keys) {
    if (key.time <= time && (latest == nullptr || key.time >= latest->time)) latest = &key;
  }
  return latest;
}

const CurveKey* earliest_after(const Curve& curve, double time) {
  const CurveKey* earliest = nullptr;
  for (const CurveKey& key : curve.keys) {
    if (key.time > time && (earliest == nullptr || key.time < earliest->time)) earliest = &key;
  }
  return earliest;
}

// The harmonic mean of the slopes on either side is never steep enough to overshoot (Fritsch and
// Butland, 1984). Ends, peaks and troughs are level.
double automatic_tangent(const Curve& curve, const CurveKey& key) {
  const CurveKey* before = latest_until(curve, std::nextafter(key.time, -forever));
  const CurveKey* after = earliest_after(curve, key.time);
  if (before == nullptr || after == nullptr) return 0;
  const double in = (key.value - before->value) / (key.time - before->time);
  const double out = (after->value - key.value) / (after->time - key.time);
  return in * out > 0 ? 2 * in * out / (in + out) : 0;
}

}  // namespace

double curve_value(const Curve& curve, double time) {
  if (std::isnan(time)) return time;
  const CurveKey* from = latest_until(curve, time);
  const CurveKey* to = earliest_after(curve, time);
  if (from == nullptr) return to != nullptr ? to->value : 0;
  if (to == nullptr || from->interpolation == Interpolation::constant) return from->value;

  const double span = to->time - from->time;
  const double alpha = (time - from->time) / span;
  if (from->interpolation == Interpolation::linear)
    return maths::lerp(from->value, to->value, alpha);

  const bool is_automatic = from->interpolation == Interpolation::automatic;
  const double leaving = is_automatic ? automatic_tangent(curve, *from) : from->out_tangent;
  const double arriving = is_automatic ? automatic_tangent(curve, *to) : to->in_tangent;
  const double rest = 1 - alpha;
  return maths::lerp(from->value, to->value, maths::smooth(alpha)) +
         span * alpha * rest * (leaving * rest - arriving * alpha);
}

double curve_length(const Curve& curve) {
  const CurveKey* last = latest_until(curve, forever);
  return last != nullptr ? last->time : 0;
}

}  // namespace magnetar::nodes
