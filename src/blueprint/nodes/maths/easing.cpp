#include "blueprint/nodes/maths/easing.hpp"

#include <cmath>
#include <iterator>
#include <utility>

#include "magnetar/detail/arithmetic.hpp"
#include "maths/intervals.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::nodes {
namespace {

double sine(double t) { return 1 - maths::cos(t * maths::pi / 2); }
double quad(double t) { return t * t; }
double cubic(double t) { return t * t * t; }
double quart(double t) { return quad(t) * quad(t); }
double quint(double t) { return quart(t) * t; }
// Lowered and stretched to start at 0, where the usual 2^(10t - 10) makes a jump.
double expo(double t) { return (maths::exp2(10 * t) - 1) / 1023; }
double circ(double t) { return 1 - std::sqrt(1 - t * t); }
// Draws back by a tenth.
double back(double t) { return t * t * (t + 1.70158 * (t - 1)); }
double elastic(double t) { return expo(t) * maths::cos((1 - t) * maths::tau / 0.3); }

// Backwards in time, this is a dropped ball. Each hop is half as long as the last, and so a
// quarter as high.
double bounce(double t) {
  const double time = (1 - t) * 2.75;
  double peak = 0;
  double reach = 1;
  while (time > peak + reach && reach > 0.125) {
    peak += 1.5 * reach;
    reach /= 2;
  }
  return quad(reach) - quad(time - peak);
}

// The In of each family, in the order of the enum, where each is followed by its Out and InOut.
constexpr double (*families[])(double) = {sine, quad, cubic, quart,   quint,
                                          expo, circ, back,  elastic, bounce};
constexpr int first_in_family = std::to_underlying(Easing::sine_in);
static_assert(first_in_family + 3 * std::ssize(families) - 1 ==
              std::to_underlying(Easing::bounce_in_out));

}  // namespace

double ease(double alpha, Easing easing) {
  if (alpha <= 0) return 0;
  if (alpha >= 1) return 1;
  if (easing == Easing::smooth) return maths::smooth(alpha);
  if (easing == Easing::smoother) return maths::smoother(alpha);
  if (easing < Easing::sine_in || easing > Easing::bounce_in_out) return alpha;

  const int place = std::to_underlying(easing) - first_in_family;
  const auto ease_in = families[place / 3];
  switch (place % 3) {
    case 0: return ease_in(alpha);
    case 1: return 1 - ease_in(1 - alpha);
    default: return alpha < 0.5 ? ease_in(2 * alpha) / 2 : 1 - ease_in(2 - 2 * alpha) / 2;
  }
}

}  // namespace magnetar::nodes
