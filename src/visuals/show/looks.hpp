#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "frame/frame.hpp"
#include "visuals/material.hpp"
#include "visuals/mesh.hpp"

namespace magnetar::assets {
class Assets;
}

namespace magnetar::visuals {

// What a Mesh and a Material come to, apart from the numbers that each instance has of its own.
struct Look {
  struct Part {
    Color color;
    Vec3 emissive;
    float metallic = 0;
    float roughness = 0;
    std::uint32_t batch = 0;
    bool has_own_finish = false;  // or else the Material's metallic and roughness are used
    bool is_skinned = false;
  };

  std::span<const Part> parts;          // none while its model is being loaded
  const frame::Model* model = nullptr;  // only if it has joints
};

// Lists each of a frame's batches, meshes and textures once. Entities that look alike cost one
// look-up each, however many parts and maps they have.
class Looks {
 public:
  explicit Looks(assets::Assets& assets);
  ~Looks();

  // The others add to this frame.
  void begin(frame::Frame& frame);
  // Good until the next call.
  Look of(const Mesh& mesh, const Material& material);
  // Its number in the frame, which is none while it is being loaded.
  std::uint32_t number_of(Asset<"texture"> texture);

 private:
  struct Tables;

  void add_part(const std::shared_ptr<const frame::Mesh>& shape, const frame::Material& own,
                const Mesh& mesh, const Material& material);
  std::uint32_t number_of(const std::shared_ptr<const frame::Texture>& texture);

  assets::Assets& assets_;
  frame::Frame* frame_ = nullptr;
  std::unique_ptr<Tables> tables_;
  std::vector<Look::Part> parts_;
};

}  // namespace magnetar::visuals
