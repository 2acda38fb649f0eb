#pragma once

#include <cmath>

#include "magnetar/vectors.hpp"

// The ranges within which Jolt's 32-bit sums cannot overflow. A NaN is within none of them.
namespace magnetar::physics {

inline constexpr double smallest_size = 0.001;
inline constexpr double largest_size = 1e5;
inline constexpr double farthest = 1e9;
inline constexpr double largest_rate = 1e6;
inline constexpr double largest_force = 1e12;

// Anything faster is slowed to these.
inline constexpr float top_speed = 500;
inline constexpr float top_spin = 100;

inline bool is_between(double value, double least, double most) {
  return value >= least && value <= most;
}
inline bool is_within(double value, double limit) { return std::abs(value) <= limit; }
inline bool is_within(Vec3 value, double limit) {
  return is_within(value.x, limit) && is_within(value.y, limit) && is_within(value.z, limit);
}
inline bool is_size(double value) { return is_between(value, smallest_size, largest_size); }
inline bool is_size(Vec3 value) { return is_size(value.x) && is_size(value.y) && is_size(value.z); }
inline bool is_mass(double value) { return is_between(value, 0.001, 1e9); }

}  // namespace magnetar::physics
