#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "frame/mesh.hpp"

namespace magnetar::frame {

// Each is centred on the origin, and fits a cube of a metre, but for the capsule.
enum class Primitive : std::uint8_t {
  cube,
  sphere,
  cylinder,  // along Y, as are the next two
  cone,      // with its tip up
  capsule,   // two metres from tip to tip
  plane,     // facing +Y, with the top of its texture at -Z
  quad,      // facing +Z
  torus,     // lying flat, and a quarter of a metre thick
  diamond,   // with 8 flat faces
  gem,       // with 20
};

inline constexpr std::size_t primitive_count = 10;

// Made when it is first asked for, on any thread.
const std::shared_ptr<const Mesh>& primitive(Primitive shape);

}  // namespace magnetar::frame
