#pragma once

// What the vertex shaders read for each instance, particle, line's end and quad.

#include "renderer/scene/lanes.hpp"

namespace magnetar::renderer {

// All that a shadow needs.
struct PlaceRecord {
  Lanes origin_and_joint;
  Lanes rotation;
  Lanes scale_and_alpha;
};

struct InstanceRecord {
  PlaceRecord place;
  Lanes color_and_metallic;
  Lanes emissive_and_roughness;
};

struct PointRecord {
  Lanes position_and_size;
  Lanes color;
};

struct QuadRecord {
  Lanes box;
  Lanes uv;
  Lanes color;
  Lanes border_color;
  Lanes border_and_radius;
};

}  // namespace magnetar::renderer
