#include "blueprint/nodes/maths/ranges.hpp"

#include <algorithm>
#include <cmath>

#include "blueprint/nodes/maths/lanes.hpp"
#include "maths/intervals.hpp"

namespace magnetar::nodes {
namespace {

// Holds the sum or difference of any two ints.
using Wide = __int128_t;

std::int64_t wrap_int(std::int64_t value, std::int64_t min, std::int64_t max) {
  const auto [low, high] = std::minmax(min, max);
  if (low == high) return low;
  const Wide offset = (Wide{value} - low) % (Wide{high} - low);
  return static_cast<std::int64_t>(offset < 0 ? high + offset : low + offset);
}

// Twice, since rounding to 32 bits can reach the limit that is left out.
double wrap_lane(double value, double min, double max) {
  return maths::wrap_between(static_cast<float>(maths::wrap_between(value, min, max)), min, max);
}

std::int64_t snap_int(std::int64_t value, std::int64_t step) {
  if (step == 0) return value;
  const Wide size = step < 0 ? -Wide{step} : step;
  const Wide half = value < 0 ? -(size / 2) : size / 2;
  return static_cast<std::int64_t>((value + half) / size * size);
}

double snap_float(double value, double step) {
  const double steps = std::round(value / step);
  if (!std::isfinite(steps)) return value;
  // 3 / 10 is 0.3, whereas 3 * 0.1 is not.
  const double per_unit = 1 / step;
  return per_unit == std::round(per_unit) ? steps / per_unit : steps * step;
}

}  // namespace

void clamp(Any<"T"> value, Any<"T"> min, Any<"T"> max, AnyOut<"T"> result) {
  if (holds_int(value)) {
    held<std::int64_t>(result) =
        maths::clamp(held<std::int64_t>(value), held<std::int64_t>(min), held<std::int64_t>(max));
  } else if (holds_float(value)) {
    held<double>(result) = maths::clamp(held<double>(value), held<double>(min), held<double>(max));
  } else {
    set_lanes(result,
              lanewise(maths::clamp<double>, lanes_of(value), lanes_of(min), lanes_of(max)));
  }
}

void wrap(Any<"T"> value, Any<"T"> min, Any<"T"> max, AnyOut<"T"> result) {
  if (holds_int(value)) {
    held<std::int64_t>(result) =
        wrap_int(held<std::int64_t>(value), held<std::int64_t>(min), held<std::int64_t>(max));
  } else if (holds_float(value)) {
    held<double>(result) =
        maths::wrap_between(held<double>(value), held<double>(min), held<double>(max));
  } else {
    set_lanes(result, lanewise(wrap_lane, lanes_of(value), lanes_of(min), lanes_of(max)));
  }
}

double ping_pong(double value, double min, double max) {
  const auto [low, high] = std::minmax(min, max);
  if (low == high) return low;
  if (low <= value && value <= high) return value;
  return std::min(low + std::abs(std::remainder(value - low, 2 * (high - low))), high);
}

void snap(Any<"T"> value, Any<"T"> step, AnyOut<"T"> result) {
  if (holds_int(value)) {
    held<std::int64_t>(result) = snap_int(held<std::int64_t>(value), held<std::int64_t>(step));
  } else {
    set_lanes(result, lanewise(snap_float, lanes_of(value), lanes_of(step)));
  }
}

double inverse_lerp(double from, double to, double value) {
  // A range with no width is a step, so a wait of no length is over at once.
  if (from == to) return value < from ? 0 : 1;
  return (value - from) / (to - from);
}

double map_range(double value, double from_min, double from_max, double to_min, double to_max,
                 bool clamped) {
  const double alpha = inverse_lerp(from_min, from_max, value);
  return maths::lerp(to_min, to_max, clamped ? maths::clamp(alpha, 0.0, 1.0) : alpha);
}

double smoothstep(double from, double to, double value) {
  return maths::smooth(maths::clamp(inverse_lerp(from, to, value), 0.0, 1.0));
}

}  // namespace magnetar::nodes
