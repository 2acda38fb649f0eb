#pragma once

// A model as it is cooked. One with no clips has its nodes' places baked into its vertices, and no
// joints. In one with clips, a mesh that moves with a node is skinned to that node alone.

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "frame/mesh.hpp"
#include "frame/texture.hpp"

namespace magnetar::frame {

// The top three rows of an affine matrix, which multiplies column vectors.
struct Affine {
  std::array<Vec4, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
};

enum class Blend : std::uint8_t {
  opaque,
  cut_out,  // not drawn where alpha is below the cutoff
  transparent,
  additive,
};

// As in glTF: each map, which may be null, multiplies its factor.
struct Material {
  std::string name;
  Color color{1, 1, 1, 1};
  Vec3 emissive;
  float metallic = 0;
  float roughness = 0.6F;
  float cutoff = 0.5F;
  float normal_scale = 1;
  Blend blend = Blend::opaque;
  bool is_two_sided = false;
  bool is_unlit = false;
  std::shared_ptr<const Texture> color_map;
  std::shared_ptr<const Texture> normal_map;     // green is up
  std::shared_ptr<const Texture> roughness_map;  // roughness in green, metallic in blue
  std::shared_ptr<const Texture> emissive_map;
};

struct Model {
  struct Part {
    std::shared_ptr<const Mesh> mesh;
    Material material;
  };
  struct Node {
    std::string name;
    std::int32_t parent = -1;  // which comes before it
    Transform rest;
  };
  // What all parts' influences count. It moves a vertex by its node's place times `inverse_bind`.
  struct Joint {
    std::uint32_t node = 0;
    Affine inverse_bind;
  };
  struct Channel {
    enum class Target : std::uint8_t { position, rotation, scale };

    std::uint32_t node = 0;
    Target target = Target::position;
    bool is_stepped = false;   // or else linear, and spherical for a rotation
    std::vector<float> times;  // in seconds, never falling, and at least one
    std::vector<Vec4> values;  // one for each time
  };
  struct Clip {
    std::string name;
    float seconds = 0;
    std::vector<Channel> channels;
  };

  std::vector<Part> parts;
  std::vector<Node> nodes;
  std::vector<Joint> joints;
  std::vector<Clip> clips;
};

}  // namespace magnetar::frame
