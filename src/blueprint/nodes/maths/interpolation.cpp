#include "blueprint/nodes/maths/interpolation.hpp"

#include <algorithm>
#include <cmath>

#include "blueprint/nodes/maths/lanes.hpp"
#include "maths/intervals.hpp"
#include "maths/rotation.hpp"

namespace magnetar::nodes {
namespace {

using maths::Rotation;

Quat blend(Quat from, Quat to, double alpha) {
  if (alpha == 0 || from == to) return from;
  return alpha == 1 ? to : Rotation(from).towards(Rotation(to), alpha).quat();
}

Transform blend(const Transform& from, const Transform& to, double alpha) {
  return {typed::lerp(from.position, to.position, alpha), blend(from.rotation, to.rotation, alpha),
          typed::lerp(from.scale, to.scale, alpha)};
}

}  // namespace

void lerp(Any<"T"> from, Any<"T"> to, double alpha, AnyOut<"T"> result) {
  if (holds_float(from)) {
    held<double>(result) = maths::lerp(held<double>(from), held<double>(to), alpha);
  } else if (holds_transform(from)) {
    held<Transform>(result) = blend(held<Transform>(from), held<Transform>(to), alpha);
  } else if (holds_quat(from)) {
    held<Quat>(result) = blend(held<Quat>(from), held<Quat>(to), alpha);
  } else {
    set_lanes(result, typed::lerp(lanes_of(from), lanes_of(to), alpha));
  }
}

void move_towards(Any<"T"> from, Any<"T"> to, double max_step, AnyOut<"T"> result) {
  if (holds_float(from)) {
    held<double>(result) =
        typed::move_number_towards(held<double>(from), held<double>(to), max_step);
    return;
  }
  const double gap = holds_quat(from)
                         ? Rotation(held<Quat>(from)).angle_to(Rotation(held<Quat>(to)))
                         : length(lanes_of(to) - lanes_of(from));
  lerp(from, to, typed::share_of_step(gap, max_step), result);
}

void damp(Any<"T"> from, Any<"T"> to, double half_life, double delta_time, AnyOut<"T"> result) {
  const double left = half_life <= 0 ? 0 : maths::exp2(-std::max(delta_time, 0.0) / half_life);
  lerp(from, to, 1 - left, result);
}

// The exact motion of a critically damped spring, so a step of any length is stable.
void spring(Any<"T"> from, Any<"T"> to, Any<"T"> velocity, double smooth_time, double delta_time,
            AnyOut<"T"> new_velocity, AnyOut<"T"> result) {
  const double time = std::max(delta_time, 0.0);
  const double rate = 2 / smooth_time;
  const double decay = smooth_time <= 0 ? 0 : maths::exp(-rate * time);
  if (decay == 0) return set_lanes(result, lanes_of(to));
  const Vec4d gap = lanes_of(from) - lanes_of(to);
  const Vec4d drift = (lanes_of(velocity) + gap * rate) * time;
  set_lanes(new_velocity, (lanes_of(velocity) - drift * rate) * decay);
  set_lanes(result, lanes_of(to) + (gap + drift) * decay);
}

void bezier(Any<"T"> from, Any<"T"> from_handle, Any<"T"> to_handle, Any<"T"> to, double alpha,
            AnyOut<"T"> result) {
  const double rest = 1 - alpha;
  set_lanes(result, lanes_of(from) * (rest * rest * rest) +
                        lanes_of(from_handle) * (3 * rest * rest * alpha) +
                        lanes_of(to_handle) * (3 * rest * alpha * alpha) +
                        lanes_of(to) * (alpha * alpha * alpha));
}

}  // namespace magnetar::nodes
