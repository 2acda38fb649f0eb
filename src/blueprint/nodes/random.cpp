#include "blueprint/nodes/random.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "blueprint/nodes/colours.hpp"
#include "blueprint/nodes/random/stream.hpp"
#include "magnetar/detail/arithmetic.hpp"
#include "maths/intervals.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::nodes {
namespace {

// The step budget cannot stop a node, so a node must end by itself.
constexpr std::int64_t most_dice = 1'000'000;

}  // namespace

std::uint64_t next_random(const Context& context) { return random_stream_of(context).bits(); }

void set_random_seed(const Context& context, std::int64_t seed) {
  random_state_of(context) = maths::bits(seed);
}

std::int64_t random_int(const Context& context, std::int64_t min, std::int64_t max) {
  const auto [low, high] = std::minmax(min, max);
  const std::uint64_t offset =
      random_stream_of(context).up_to(maths::bits(high) - maths::bits(low));
  return maths::wrap(maths::bits(low) + offset);
}

double random_float(const Context& context, double min, double max) {
  if (!std::isfinite(min) || !std::isfinite(max)) {
    throw std::invalid_argument(
        fmt::format("the limits are {} and {}, but must be finite", min, max));
  }
  const double drawn = maths::lerp(min, max, random_stream_of(context).fraction());
  // Rounding can reach the end that is left out.
  return maths::clamp(drawn, min, std::nextafter(max, min));
}

bool random_bool(const Context& context, double probability) {
  return random_stream_of(context).fraction() < probability;
}

std::int64_t random_sign(const Context& context) {
  return next_random(context) >> 63 == 0 ? 1 : -1;
}

double random_angle(const Context& context) { return random_float(context, 0, maths::tau); }

// Box and Muller's method (1958).
double random_normal(const Context& context, double mean, double deviation) {
  maths::RandomStream stream = random_stream_of(context);
  const double radius = std::sqrt(-2 * maths::log(1 - stream.fraction()));
  return mean + deviation * radius * maths::cos(maths::tau * stream.fraction());
}

std::int64_t roll_dice(const Context& context, std::int64_t count, std::int64_t sides) {
  if (count < 0 || count > most_dice) {
    throw std::invalid_argument(
        fmt::format("the count is {}, but must be from 0 to {}", count, most_dice));
  }
  if (sides < 1) throw std::invalid_argument(fmt::format("a die cannot have {} sides", sides));
  maths::RandomStream stream = random_stream_of(context);
  std::int64_t total = 0;
  for (std::int64_t i = 0; i < count; ++i) total = maths::add(total, stream.index(sides) + 1);
  return total;
}

Color random_color(const Context& context, double saturation, double value) {
  return color_from_hsv(random_stream_of(context).fraction(), saturation, value, 1);
}

}  // namespace magnetar::nodes
