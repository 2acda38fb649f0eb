#include "blueprint/nodes/maths/angles.hpp"

#include <algorithm>
#include <cmath>

#include "maths/intervals.hpp"

namespace magnetar::nodes {

// The dot product of two directions is often a rounding error beyond 1.
double asin(double value) { return maths::asin(maths::clamp(value, -1.0, 1.0)); }
double acos(double value) { return maths::acos(maths::clamp(value, -1.0, 1.0)); }

double wrap_angle(double angle) {
  const double wrapped = std::remainder(angle, maths::tau);
  return wrapped == -maths::pi ? maths::pi : wrapped;
}

double angle_difference(double from, double to) { return wrap_angle(to - from); }

double lerp_angle(double from, double to, double alpha) {
  return from + angle_difference(from, to) * alpha;
}

double move_towards_angle(double from, double to, double max_step) {
  const double turn = angle_difference(from, to);
  const double step = std::max(max_step, 0.0);
  return std::abs(turn) <= step ? to : from + std::copysign(step, turn);
}

double clamp_angle(double angle, double min, double max) {
  if (max - min >= maths::tau || (min <= angle && angle <= max)) return angle;
  const double reach = maths::wrap_between(max - min, 0, maths::tau) / 2;
  const double middle = min + reach;
  const double turn = angle_difference(middle, angle);
  if (turn < -reach) return min;
  return turn > reach ? max : middle + turn;
}

}  // namespace magnetar::nodes
