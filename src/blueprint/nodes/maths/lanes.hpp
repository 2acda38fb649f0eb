#pragma once

// How the bodies of nodes reach generic pins that `.among(...)` has limited to numbers and vectors.

#include <cstddef>

#include "magnetar/node.hpp"
#include "maths/vec4d.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::nodes {

using maths::Vec4d;

inline bool holds_int(Any<"T"> pin) { return info(pin.type).kind == TypeKind::integer; }
inline bool holds_float(Any<"T"> pin) { return info(pin.type).kind == TypeKind::real; }
inline bool holds_quat(Any<"T"> pin) { return info(pin.type).name == std::string_view("quat"); }
inline bool holds_transform(Any<"T"> pin) { return info(pin.type).kind == TypeKind::structure; }

template <class Held>
const Held& held(Any<"T"> pin) {
  return *static_cast<const Held*>(pin.value);
}

template <class Held>
Held& held(AnyOut<"T"> pin) {
  return *static_cast<Held*>(pin.value);
}

// A float counts as a vector with one component.
inline std::size_t lane_count(Any<"T"> pin) {
  return holds_float(pin) ? 1 : info(pin.type).lanes.size();
}

inline Vec4d lanes_of(Any<"T"> pin) {
  switch (lane_count(pin)) {
    case 1: return {held<double>(pin)};
    case 2: return maths::widen(held<Vec2>(pin));
    case 3: return maths::widen(held<Vec3>(pin));
    default: {
      const auto* lanes = static_cast<const float*>(pin.value);
      return {lanes[0], lanes[1], lanes[2], lanes[3]};
    }
  }
}

inline void set_lanes(AnyOut<"T"> pin, Vec4d lanes) {
  if (info(pin.type).kind == TypeKind::real) held<double>(pin) = lanes.x;
  for (std::size_t i = 0; i < info(pin.type).lanes.size(); ++i) {
    static_cast<float*>(pin.value)[i] = static_cast<float>(lanes[i]);
  }
}

}  // namespace magnetar::nodes
