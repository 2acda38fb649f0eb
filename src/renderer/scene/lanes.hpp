#pragma once

// Four floats in one register, laid out as a shader's vec4. Unlike src/maths this is for speed, and
// promises no exact results: nothing in a game depends on it.

#include <array>
#include <cmath>

#include "magnetar/vectors.hpp"

namespace magnetar::renderer {

using Lanes = float __attribute__((ext_vector_type(4)));
using Flags = int __attribute__((ext_vector_type(4)));

// Its columns.
using Matrix = std::array<Lanes, 4>;

// No distance or amount is greater, so that squares stay finite.
inline constexpr float vast = 1e12F;

inline Lanes lanes(Vec3 v, float w = 0) { return Lanes{v.x, v.y, v.z, w}; }
inline Lanes lanes(Vec4 v) { return Lanes{v.x, v.y, v.z, v.w}; }
inline Lanes lanes(Quat q) { return Lanes{q.x, q.y, q.z, q.w}; }
inline Lanes lanes(Color c) { return Lanes{c.r, c.g, c.b, c.a}; }
inline Lanes all(float value) { return Lanes{value, value, value, value}; }
inline Lanes with_w(Lanes v, float w) {
  v.w = w;
  return v;
}

// Each of these gives `b` for a NaN.
inline Lanes least(Lanes a, Lanes b) { return a < b ? a : b; }
inline Lanes most(Lanes a, Lanes b) { return a > b ? a : b; }

// A NaN becomes `low`.
inline Lanes within(Lanes v, float low, float high) { return least(most(v, all(low)), all(high)); }
inline float within(float value, float low, float high) {
  return value > low ? (value < high ? value : high) : low;
}
inline float finite_or(float value, float otherwise) {
  return std::abs(value) < vast ? value : otherwise;
}
// With an alpha from 0 to 1.
inline Lanes sane_color(Lanes color) { return least(most(color, all(0)), Lanes{1e6, 1e6, 1e6, 1}); }

inline Lanes magnitudes(Lanes v) { return __builtin_elementwise_abs(v); }
// A bit for each lane of a comparison that holds.
inline unsigned bits(Flags flags) {
  return static_cast<unsigned>(__builtin_ia32_movmskps(__builtin_bit_cast(Lanes, flags)));
}
inline bool is_finite(Lanes v) { return bits(magnitudes(v) < vast) == 15; }
inline float largest(Lanes v) {
  v = most(v, v.zwxy);
  return most(v, v.yxwz).x;
}

inline float dot(Lanes a, Lanes b) {
  Lanes product = a * b;
  product += product.zwxy;
  return product.x + product.y;
}
inline float length(Lanes v) { return std::sqrt(dot(v, v)); }
inline Lanes cross(Lanes a, Lanes b) { return (a * b.yzxw - a.yzxw * b).yzxw; }

inline Lanes turned(Lanes rotation, Lanes v) {
  return v + 2 * cross(rotation, cross(rotation, v) + rotation.w * v);
}

// What is no rotation at all becomes none.
inline Lanes unit_rotation(Lanes rotation) {
  const float squared = dot(rotation, rotation);
  return squared > 1e-30F && squared < 1e30F ? rotation / std::sqrt(squared) : Lanes{0, 0, 0, 1};
}

inline Matrix transposed(const Matrix& m) {
  return {Lanes{m[0].x, m[1].x, m[2].x, m[3].x}, Lanes{m[0].y, m[1].y, m[2].y, m[3].y},
          Lanes{m[0].z, m[1].z, m[2].z, m[3].z}, Lanes{m[0].w, m[1].w, m[2].w, m[3].w}};
}
inline Lanes moved(const Matrix& m, Lanes point) {
  return m[0] * point.x + m[1] * point.y + (m[2] * point.z + m[3]);
}

struct Ball {
  Lanes centre{};
  float radius = 0;
};

}  // namespace magnetar::renderer
