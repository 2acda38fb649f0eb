#include "blueprint/nodes/maths/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "blueprint/nodes/maths/lanes.hpp"
#include "magnetar/detail/arithmetic.hpp"

namespace magnetar::nodes {
namespace {

double sign_of(double value) {
  if (value > 0) return 1;
  return value < 0 ? -1 : value;
}

}  // namespace

void sign(Any<"T"> value, AnyOut<"T"> result) {
  if (holds_int(value)) {
    held<std::int64_t>(result) = std::clamp<std::int64_t>(held<std::int64_t>(value), -1, 1);
  } else {
    set_lanes(result, lanewise(sign_of, lanes_of(value)));
  }
}

double round_to(double value, std::int64_t decimals) {
  constexpr std::int64_t most_digits = 308;
  double scale = 1;
  for (auto i = std::abs(std::clamp(decimals, -most_digits, most_digits)); i > 0; --i) scale *= 10;
  if (decimals < 0) return round(value / scale) * scale;
  // From 2^52 on there is no fraction to round, and scaling back could only do harm.
  return std::abs(value * scale) < 0x1p52 ? round(value * scale) / scale : value;
}

double fraction(double value) {
  // Just below 0, the difference would round up to 1.
  return std::min(value - std::floor(value), 1 - 0x1p-53);
}

std::int64_t floor_divide(std::int64_t a, std::int64_t b) {
  if (b == 0) throw std::invalid_argument("division by zero");
  const bool was_rounded_up = maths::modulo(a, b) != 0 && (a < 0) != (b < 0);
  return maths::divide(a, b) - (was_rounded_up ? 1 : 0);
}

bool is_finite(Any<"T"> value) {
  const auto [x, y, z, w] = lanes_of(value);
  return std::isfinite(x) && std::isfinite(y) && std::isfinite(z) && std::isfinite(w);
}

}  // namespace magnetar::nodes
