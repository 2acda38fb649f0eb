#pragma once

#include "maths/rotation.hpp"

// Scale applies first, then rotation, then position. A scale of 0 cannot be undone, and gives 0.
namespace magnetar::maths {

Vec3 transform_point(const Transform& transform, Vec3 point);
Vec3 inverse_transform_point(const Transform& transform, Vec3 point);
// Where `child` is, if it is relative to `parent`.
Transform compose(const Transform& parent, const Transform& child);
// What `transform` is, relative to `parent`.
Transform relative(const Transform& parent, const Transform& transform);
bool is_finite(const Transform& transform);

}  // namespace magnetar::maths
