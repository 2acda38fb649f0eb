#pragma once

#include <cstdint>
#include <type_traits>

#include "magnetar/vectors.hpp"

// The one definition of each numeric operation. Constant folding, the VM and generated code all
// call these, which is why they agree to the bit.
namespace magnetar::maths {

using Int = std::int64_t;

constexpr Int wrap(std::uint64_t bits) { return static_cast<Int>(bits); }
constexpr std::uint64_t bits(Int value) { return static_cast<std::uint64_t>(value); }

constexpr Int add(Int a, Int b) { return wrap(bits(a) + bits(b)); }
constexpr Int subtract(Int a, Int b) { return wrap(bits(a) - bits(b)); }
constexpr Int multiply(Int a, Int b) { return wrap(bits(a) * bits(b)); }
constexpr Int negate(Int a) { return subtract(0, a); }
constexpr Int abs(Int a) { return a < 0 ? negate(a) : a; }
constexpr Int min(Int a, Int b) { return b < a ? b : a; }
constexpr Int max(Int a, Int b) { return a < b ? b : a; }
constexpr Int modulo(Int a, Int b) { return b == 0 || b == -1 ? 0 : a % b; }
constexpr Int divide(Int a, Int b) {
  if (b == 0) return 0;
  return b == -1 ? negate(a) : a / b;
}

template <class T>
concept Real = std::is_floating_point_v<T>;

template <Real T>
constexpr T add(T a, T b) {
  return a + b;
}
template <Real T>
constexpr T subtract(T a, T b) {
  return a - b;
}
template <Real T>
constexpr T multiply(T a, T b) {
  return a * b;
}
template <Real T>
constexpr T divide(T a, T b) {
  return a / b;
}
template <Real T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <Real T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <Real T>
constexpr T negate(T a) {
  return -a;
}
inline float abs(float a) { return __builtin_fabsf(a); }
inline double abs(double a) { return __builtin_fabs(a); }
inline double sqrt(double a) { return __builtin_sqrt(a); }
inline double floor(double a) { return __builtin_floor(a); }
inline double modulo(double a, double b) { return __builtin_fmod(a, b); }
[[gnu::const]] double sin(double a) noexcept;
[[gnu::const]] double cos(double a) noexcept;

constexpr double to_float(Int a) { return static_cast<double>(a); }
constexpr Int to_int(double a) {
  if (a >= 0x1p63) return INT64_MAX;
  if (a >= -0x1p63) return static_cast<Int>(a);
  return a < 0 ? INT64_MIN : 0;
}

// Moves a loop's index on and gives true, unless it would reach or pass `end`. Never overflows.
constexpr bool advance(Int& index, Int end, Int step) {
  const bool more = step == 1  ? index + 1 < end
                    : step > 0 ? bits(end) - bits(index) > bits(step)
                               : bits(index) - bits(end) > bits(negate(step));
  if (more) index += step;
  return more;
}

template <class V>
concept Vector = std::is_same_v<V, Vec2> || std::is_same_v<V, Vec3> || std::is_same_v<V, Vec4> ||
                 std::is_same_v<V, Color>;

// A vector of `operation` applied to each component of the operands.
template <Vector V, class Operation, class... Operands>
constexpr V each_lane(Operation operation, const Operands&... v) {
  if constexpr (std::is_same_v<V, Color>) {
    return {operation(v.r...), operation(v.g...), operation(v.b...), operation(v.a...)};
  } else if constexpr (std::is_same_v<V, Vec4>) {
    return {operation(v.x...), operation(v.y...), operation(v.z...), operation(v.w...)};
  } else if constexpr (std::is_same_v<V, Vec3>) {
    return {operation(v.x...), operation(v.y...), operation(v.z...)};
  } else {
    return {operation(v.x...), operation(v.y...)};
  }
}

template <Vector V>
constexpr V splat(double scalar) {
  return each_lane<V>([=] { return static_cast<float>(scalar); });
}
constexpr Vec3 make_vec3(double x, double y, double z) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

#define MAGNETAR_LANEWISE(name)                                                        \
  template <Vector V, class... More>                                                   \
  constexpr V name(V first, More... more) {                                            \
    return each_lane<V>([](auto... lanes) { return name(lanes...); }, first, more...); \
  }
MAGNETAR_LANEWISE(add)
MAGNETAR_LANEWISE(subtract)
MAGNETAR_LANEWISE(multiply)
MAGNETAR_LANEWISE(divide)
MAGNETAR_LANEWISE(min)
MAGNETAR_LANEWISE(max)
MAGNETAR_LANEWISE(negate)
MAGNETAR_LANEWISE(abs)
#undef MAGNETAR_LANEWISE

}  // namespace magnetar::maths
