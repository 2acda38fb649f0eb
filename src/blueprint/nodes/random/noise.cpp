#include "blueprint/nodes/random/noise.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "blueprint/nodes/maths/lanes.hpp"
#include "magnetar/detail/arithmetic.hpp"
#include "maths/intervals.hpp"
#include "maths/random_stream.hpp"

// Each corner of the grid has a random stream of its own, seeded by where it is, so the noise
// needs no table and does not repeat.
namespace magnetar::nodes {
namespace {

using maths::RandomStream;

constexpr std::int64_t most_octaves = 32;

double signed_fraction(RandomStream stream) { return 2 * stream.fraction() - 1; }

std::uint64_t scrambled(std::uint64_t state) { return RandomStream(state).bits(); }

// Blends `height(stream, offset from the corner)` over the corners of the cell around a position.
double blend_corners(Vec4d position, std::size_t lanes, std::uint64_t seed, const auto& height) {
  const Vec4d cell = lanewise(maths::floor, position);
  const Vec4d within = position - cell;
  const Vec4d nearness = lanewise(maths::smoother, within);
  double total = 0;
  for (unsigned corner = 0; corner < 1U << lanes; ++corner) {
    std::uint64_t state = seed;
    Vec4d offset;
    double weight = 1;
    for (std::size_t i = 0; i < lanes; ++i) {
      const unsigned side = corner >> i & 1U;
      state = scrambled(state) + maths::bits(maths::to_int(cell[i])) + side;
      offset[i] = within[i] - side;
      weight *= side == 1 ? nearness[i] : 1 - nearness[i];
    }
    total += weight * height(RandomStream(state), offset);
  }
  return total;
}

double perlin(Vec4d position, std::size_t lanes, std::uint64_t seed) {
  const double height =
      blend_corners(position, lanes, seed, [=](RandomStream stream, Vec4d offset) {
        Vec4d slope;
        for (std::size_t i = 0; i < lanes; ++i) slope[i] = signed_fraction(stream);
        // A line has only two directions, so there the steepness varies as well.
        return dot(lanes == 1 ? slope : normalized(slope), offset);
      });
  // Slopes of 1 reach at most half a cell's diagonal.
  return height * 2 / std::sqrt(static_cast<double>(lanes));
}

}  // namespace

double value_noise(Any<"T"> position, std::int64_t seed) {
  return blend_corners(lanes_of(position), lane_count(position), maths::bits(seed),
                       [](RandomStream stream, Vec4d) { return signed_fraction(stream); });
}

double perlin_noise(Any<"T"> position, std::int64_t seed) {
  return perlin(lanes_of(position), lane_count(position), maths::bits(seed));
}

double fractal_noise(Any<"T"> position, std::int64_t seed, std::int64_t octaves, double roughness) {
  if (octaves < 1 || octaves > most_octaves) {
    throw std::invalid_argument(
        fmt::format("the count of octaves is {}, but must be from 1 to {}", octaves, most_octaves));
  }
  // Shifts each layer off the grid of the others, or all would be 0 at whole positions.
  constexpr Vec4d shift{0.382, 0.618, 0.236};
  Vec4d at = lanes_of(position);
  std::uint64_t layer_seed = maths::bits(seed);
  double weight = 1;
  double weights = 0;
  double total = 0;
  for (std::int64_t octave = 0; octave < octaves; ++octave) {
    total += weight * perlin(at, lane_count(position), layer_seed);
    weights += weight;
    weight *= maths::clamp(roughness, 0.0, 1.0);
    at = at * 2 + shift;
    layer_seed = scrambled(layer_seed);
  }
  return total / weights;
}

}  // namespace magnetar::nodes
