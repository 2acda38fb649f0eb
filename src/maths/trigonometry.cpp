#include <sleef.h>

#include "magnetar/detail/arithmetic.hpp"
#include "maths/transcendental.hpp"

// SLEEF's `finz` family gives the same bits in scalar and SIMD code, on every machine with FMA.
namespace magnetar::maths {

double sin(double a) noexcept { return Sleef_finz_sind1_u10purecfma(a); }
double cos(double a) noexcept { return Sleef_finz_cosd1_u10purecfma(a); }
double tan(double a) noexcept { return Sleef_finz_tand1_u10purecfma(a); }
double asin(double a) noexcept { return Sleef_finz_asind1_u10purecfma(a); }
double acos(double a) noexcept { return Sleef_finz_acosd1_u10purecfma(a); }
double atan(double a) noexcept { return Sleef_finz_atand1_u10purecfma(a); }
double atan2(double y, double x) noexcept { return Sleef_finz_atan2d1_u10purecfma(y, x); }

}  // namespace magnetar::maths
