#include <sleef.h>

#include "magnetar/detail/arithmetic.hpp"

// SLEEF's `finz` family gives the same bits in scalar and SIMD code, on every machine with FMA.
namespace magnetar::maths {

double sin(double a) noexcept { return Sleef_finz_sind1_u10purecfma(a); }
double cos(double a) noexcept { return Sleef_finz_cosd1_u10purecfma(a); }

}  // namespace magnetar::maths
