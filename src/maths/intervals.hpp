#pragma once

#include <utility>

// Numbers between two others. Limits may come in either order, and a NaN value stays NaN.
// Generated code includes this, and <cmath> is slow to parse.
namespace magnetar::maths {

template <class Number>
constexpr Number clamp(Number value, Number low, Number high) {
  if (high < low) std::swap(low, high);
  if (value < low) return low;
  return high < value ? high : value;
}

// Exact at both ends, and constant if they are equal.
inline double lerp(double from, double to, double alpha) {
  if (alpha == 0 || from == to) return from;
  if (alpha == 1) return to;
  const double span = to - from;
  return __builtin_isfinite(span) ? from + span * alpha : from * (1 - alpha) + to * alpha;
}

// From the lower limit up to the higher, which is left out.
inline double wrap_between(double value, double low, double high) {
  if (high < low) std::swap(low, high);
  if (low == high) return low;
  if (low <= value && value < high) return value;
  const double offset = __builtin_fmod(value - low, high - low);
  const double wrapped = offset < 0 ? high + offset : low + offset;
  return wrapped >= high ? low : wrapped;
}

// From 0 to 1, starting and ending at rest; the second also without a jolt in acceleration.
constexpr double smooth(double t) { return t * t * (3 - 2 * t); }
constexpr double smoother(double t) { return t * t * t * (t * (6 * t - 15) + 10); }

}  // namespace magnetar::maths
