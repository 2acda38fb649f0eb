#pragma once

#include "renderer/gpu/residents.hpp"

namespace magnetar::renderer {

// A batch, with what it names on the GPU.
struct Material {
  // As shaders/material.glsl has it.
  struct Uniform {
    Vec2 tiling;
    float cutoff = 0;
    float normal_scale = 1;
    float is_blended = 0;
    float is_covering = 1;
  };

  Material(Commands& commands, Residents& residents, const frame::Resources& resources,
           const frame::Batch& batch, bool is_fine);

  // Binds the mesh, and draws it for a run of the instances that are bound.
  void draw(Pass& pass, bool is_skinned, std::uint32_t first, std::uint32_t count) const;

  const ResidentMesh* mesh;  // or null, and then nothing is drawn
  std::array<Binding, 4> maps{};
  Uniform uniform;
  std::uint32_t features = 0;
  bool is_blended;
  bool is_additive;
  bool is_two_sided;
  bool casts_shadow;
};

}  // namespace magnetar::renderer
