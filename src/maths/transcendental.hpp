#pragma once

// Functions that give the same bits on every machine, as the C library's do not. `sin` and `cos`
// are in magnetar/detail/arithmetic.hpp.
namespace magnetar::maths {

inline constexpr double pi = 3.141592653589793;
inline constexpr double tau = 2 * pi;

[[gnu::const]] double tan(double a) noexcept;
[[gnu::const]] double asin(double a) noexcept;
[[gnu::const]] double acos(double a) noexcept;
[[gnu::const]] double atan(double a) noexcept;
[[gnu::const]] double atan2(double y, double x) noexcept;

[[gnu::const]] double sinh(double a) noexcept;
[[gnu::const]] double cosh(double a) noexcept;
[[gnu::const]] double tanh(double a) noexcept;
[[gnu::const]] double asinh(double a) noexcept;
[[gnu::const]] double acosh(double a) noexcept;
[[gnu::const]] double atanh(double a) noexcept;

[[gnu::const]] double pow(double base, double exponent) noexcept;
[[gnu::const]] double cbrt(double a) noexcept;
[[gnu::const]] double exp(double a) noexcept;
[[gnu::const]] double exp2(double a) noexcept;
[[gnu::const]] double log(double a) noexcept;
[[gnu::const]] double log2(double a) noexcept;
[[gnu::const]] double log10(double a) noexcept;

}  // namespace magnetar::maths
