#pragma once

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "magnetar/vectors.hpp"

namespace magnetar::visuals {

// Messages call it a billion. The product of three such numbers is still a finite float.
inline constexpr float largest = 1e9F;

// All of these are false for a NaN.
inline bool is_within(double value, double least, double most = largest) {
  return value >= least && value <= most;
}
inline bool is_tame(double value) { return std::abs(value) <= largest; }
inline bool is_tame(Vec2 v) { return std::abs(v.x) + std::abs(v.y) <= largest; }
inline bool is_tame(Vec3 v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z) <= largest; }
inline bool is_tame(Quat v) { return is_tame(Vec2{v.x, v.y}) && is_tame(Vec2{v.z, v.w}); }
inline bool is_tame(Color c) {
  return std::abs(c.r) + std::abs(c.g) + std::abs(c.b) + std::abs(c.a) <= largest;
}

// For a node's input.
template <class T>
void require_tame(const T& value, const char* name) {
  if (!is_tame(value))
    throw std::invalid_argument(std::string("'") + name + "' holds a NaN or a huge number");
}
inline void require_within(double value, const char* name) {
  if (!is_within(value, 0))
    throw std::invalid_argument(std::string("'") + name + "' must be from 0 to a billion");
}

// A fade that overshoots is no mistake, so colours and shares are clamped instead of refused.
inline float as_share(double value) { return std::clamp(static_cast<float>(value), 0.0F, 1.0F); }
inline Color clamped(Color c) {
  return {std::max(c.r, 0.0F), std::max(c.g, 0.0F), std::max(c.b, 0.0F), as_share(c.a)};
}
inline Vec3 as_light(Color color, double strength = 1) {
  const auto by = static_cast<float>(strength);
  color = clamped(color);
  return {color.r * by, color.g * by, color.b * by};
}

}  // namespace magnetar::visuals
