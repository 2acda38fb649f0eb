#include "blueprint/nodes/maths/curves.hpp"

#include "maths/curve.hpp"

namespace magnetar::nodes {

double curve_value(const Curve& curve, double time) { return maths::curve_value(curve, time); }

double curve_length(const Curve& curve) {
  const CurveKey* last = maths::latest_until(curve, maths::forever);
  return last != nullptr ? last->time : 0;
}

}  // namespace magnetar::nodes
