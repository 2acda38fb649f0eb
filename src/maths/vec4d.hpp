#pragma once

#include <cstddef>

#include "magnetar/vectors.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::maths {

// Any vector while it is worked on, with 0 for the components that it lacks. In 64 bits no square
// of a 32-bit component overflows or vanishes, and a result is rounded only once.
struct Vec4d {
  double x = 0, y = 0, z = 0, w = 0;

  double& operator[](std::size_t lane) { return this->*lanes[lane]; }
  double operator[](std::size_t lane) const { return this->*lanes[lane]; }

  [[nodiscard]] Vec2 vec2() const { return {narrow(x), narrow(y)}; }
  [[nodiscard]] Vec3 vec3() const { return {narrow(x), narrow(y), narrow(z)}; }
  [[nodiscard]] Vec4 vec4() const { return {narrow(x), narrow(y), narrow(z), narrow(w)}; }
  [[nodiscard]] Quat quat() const { return {narrow(x), narrow(y), narrow(z), narrow(w)}; }
  [[nodiscard]] Color color() const { return {narrow(x), narrow(y), narrow(z), narrow(w)}; }

 private:
  static constexpr double Vec4d::* lanes[] = {&Vec4d::x, &Vec4d::y, &Vec4d::z, &Vec4d::w};
  static float narrow(double lane) { return static_cast<float>(lane); }
};

inline Vec4d widen(Vec2 v) { return {v.x, v.y}; }
inline Vec4d widen(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec4d widen(Vec4 v) { return {v.x, v.y, v.z, v.w}; }
inline Vec4d widen(Quat v) { return {v.x, v.y, v.z, v.w}; }
inline Vec4d widen(Color v) { return {v.r, v.g, v.b, v.a}; }

template <class Operation, class... Vectors>
Vec4d lanewise(Operation operation, const Vectors&... v) {
  return {operation(v.x...), operation(v.y...), operation(v.z...), operation(v.w...)};
}

inline Vec4d operator+(Vec4d a, Vec4d b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
inline Vec4d operator-(Vec4d a, Vec4d b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
inline Vec4d operator*(Vec4d a, Vec4d b) { return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
inline Vec4d operator*(Vec4d a, double b) { return {a.x * b, a.y * b, a.z * b, a.w * b}; }
inline Vec4d operator/(Vec4d a, double b) { return {a.x / b, a.y / b, a.z / b, a.w / b}; }
inline Vec4d operator-(Vec4d a) { return Vec4d() - a; }

inline double dot(Vec4d a, Vec4d b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
inline Vec4d cross(Vec4d a, Vec4d b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec4d v) { return __builtin_sqrt(dot(v, v)); }
inline bool is_zero(Vec4d v) { return dot(v, v) == 0; }

// A zero vector stays zero.
inline Vec4d normalized(Vec4d v) { return is_zero(v) ? Vec4d() : v / length(v); }

// The part of `v` that lies along `onto`, which may have any length.
inline Vec4d projected(Vec4d v, Vec4d onto) {
  return is_zero(onto) ? Vec4d() : onto * (dot(v, onto) / dot(onto, onto));
}

// Unlike the arc cosine of a dot product, this is accurate near 0 and pi. A zero vector gives 0.
inline double angle_between(Vec4d a, Vec4d b) {
  a = normalized(a);
  b = normalized(b);
  return is_zero(a) || is_zero(b) ? 0 : 2 * atan2(length(a - b), length(a + b));
}

}  // namespace magnetar::maths
