#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "magnetar/vectors.hpp"

namespace magnetar::frame {

struct Vertex {
  Vec3 position;
  Vec3 normal{0, 1, 0};
  // As in glTF: along u, with the sign of the bitangent in `w`.
  Vec4 tangent{1, 0, 0, 1};
  Vec2 uv;                                                // from the texture's top left
  std::array<std::uint8_t, 4> color{255, 255, 255, 255};  // linear
};

// The joints that move a vertex. The weights add up to 1.
struct Influence {
  std::array<std::uint16_t, 4> joints{};
  std::array<float, 4> weights{1, 0, 0, 0};
};

struct Sphere {
  Vec3 centre;
  float radius = 0;
};

// Triangles, whose fronts are counter-clockwise. A mesh never changes once it is shared.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<Influence> influences;  // one for each vertex, or none
  std::vector<std::uint32_t> indices;
  Sphere bounds;  // of the vertices as they are stored
};

}  // namespace magnetar::frame
