#include "blueprint/nodes/maths/logic.hpp"

#include <algorithm>
#include <cmath>

#include "blueprint/nodes/maths/lanes.hpp"
#include "maths/rotation.hpp"

namespace magnetar::nodes {
namespace {

template <class Number>
bool lies_between(Number value, Number min, Number max, bool includes_min, bool includes_max) {
  if (value == min || value == max)
    return (value != min || includes_min) && (value != max || includes_max);
  return (min < value && value < max) || (max < value && value < min);
}

bool are_near(Vec4d a, Vec4d b, double tolerance) {
  for (std::size_t i = 0; i < 4; ++i) {
    const bool is_near = a[i] == b[i] || std::abs(a[i] - b[i]) <= tolerance;
    if (!is_near) return false;
  }
  return true;
}

// By angle, since a quaternion and its negative are the same rotation.
bool are_near(Quat a, Quat b, double tolerance) {
  return a == b || maths::Rotation(a).angle_to(maths::Rotation(b)) <= tolerance;
}

bool are_near(const Transform& a, const Transform& b, double tolerance) {
  return are_near(maths::widen(a.position), maths::widen(b.position), tolerance) &&
         are_near(a.rotation, b.rotation, tolerance) &&
         are_near(maths::widen(a.scale), maths::widen(b.scale), tolerance);
}

}  // namespace

bool all_true(const Array<bool>& array) { return !std::ranges::contains(array, false); }

bool any_true(const Array<bool>& array) { return std::ranges::contains(array, true); }

bool is_between(Any<"T"> value, Any<"T"> min, Any<"T"> max, bool includes_min, bool includes_max) {
  if (holds_int(value))
    return lies_between(held<std::int64_t>(value), held<std::int64_t>(min), held<std::int64_t>(max),
                        includes_min, includes_max);
  return lies_between(held<double>(value), held<double>(min), held<double>(max), includes_min,
                      includes_max);
}

bool nearly_equal(Any<"T"> a, Any<"T"> b, double tolerance) {
  if (holds_transform(a)) return are_near(held<Transform>(a), held<Transform>(b), tolerance);
  if (holds_quat(a)) return are_near(held<Quat>(a), held<Quat>(b), tolerance);
  return are_near(lanes_of(a), lanes_of(b), tolerance);
}

}  // namespace magnetar::nodes
