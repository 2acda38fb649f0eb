#include <sleef.h>

#include "maths/transcendental.hpp"

namespace magnetar::maths {
namespace {

// SLEEF's inverse hyperbolics square their input, which overflows. From here on both are ln(2a)
// to the last bit.
constexpr double vast = 0x1p500;

double log_of_twice(double a) { return log(a) + 0.6931471805599453; }

}  // namespace

double pow(double base, double exponent) noexcept {
  return Sleef_finz_powd1_u10purecfma(base, exponent);
}
double cbrt(double a) noexcept { return Sleef_finz_cbrtd1_u10purecfma(a); }
double exp(double a) noexcept { return Sleef_finz_expd1_u10purecfma(a); }
double exp2(double a) noexcept { return Sleef_finz_exp2d1_u10purecfma(a); }
double log(double a) noexcept { return Sleef_finz_logd1_u10purecfma(a); }
double log2(double a) noexcept { return Sleef_finz_log2d1_u10purecfma(a); }
double log10(double a) noexcept { return Sleef_finz_log10d1_u10purecfma(a); }

double sinh(double a) noexcept { return Sleef_finz_sinhd1_u10purecfma(a); }
double cosh(double a) noexcept { return Sleef_finz_coshd1_u10purecfma(a); }
double tanh(double a) noexcept { return Sleef_finz_tanhd1_u10purecfma(a); }
double atanh(double a) noexcept { return Sleef_finz_atanhd1_u10purecfma(a); }

double asinh(double a) noexcept {
  if (a < -vast) return -log_of_twice(-a);
  return a > vast ? log_of_twice(a) : Sleef_finz_asinhd1_u10purecfma(a);
}

double acosh(double a) noexcept {
  return a > vast ? log_of_twice(a) : Sleef_finz_acoshd1_u10purecfma(a);
}

}  // namespace magnetar::maths
