#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "frame/frame.hpp"
#include "renderer/gpu/commands.hpp"
#include "renderer/scene/lanes.hpp"

namespace magnetar::renderer {

struct ResidentMesh {
  Buffer buffer;  // vertices, then influences, then indices
  std::uint32_t influences_at = 0;
  std::uint32_t indices_at = 0;
  std::uint32_t index_count = 0;
  Ball bounds;
  std::vector<Ball> joint_bounds;  // none unless it can be skinned
};

// The meshes and textures that are on the GPU.
class Residents {
 public:
  enum class Use : std::uint8_t {
    color,    // sRGB
    data,     // linear
    picture,  // sRGB with premultiplied alpha, and never repeated
  };

  Residents(SDL_GPUDevice* device, std::function<void(std::string_view)> log);

  // Frees what nobody holds any more. Call it before each picture, since a new mesh or texture may
  // have the address of a dead one.
  void sweep();

  // Each uploads it if need be, and gives null for what is missing or cannot be drawn.
  const ResidentMesh* mesh(Commands& commands, const frame::Resources& resources,
                           std::uint32_t number);
  Binding texture(Commands& commands, const frame::Resources& resources, std::uint32_t number,
                  Use use, bool is_fine);

  // One white pixel, for a slot that must be filled.
  Binding white(Commands& commands);
  [[nodiscard]] Binding smooth(SDL_GPUTexture* image) const { return {image, smooth_.get()}; }
  [[nodiscard]] Binding sharp(SDL_GPUTexture* image) const { return {image, sharp_.get()}; }

  [[nodiscard]] std::size_t uploads() const { return uploads_; }
  [[nodiscard]] std::size_t count() const { return meshes_.size() + textures_.size(); }

 private:
  struct MeshEntry {
    std::weak_ptr<const frame::Mesh> source;
    ResidentMesh mesh;
  };
  struct TextureEntry {
    std::weak_ptr<const frame::Texture> source;
    bool is_sound = false;
    bool is_opaque = false;
    std::array<Image, 3> images;  // for each use
  };

  ResidentMesh upload(Commands& commands, const frame::Mesh& mesh);
  Image upload(Commands& commands, Size size, std::span<const std::uint8_t> pixels, Use use);
  SDL_GPUSampler* sampler_for(const frame::Texture& texture, Use use, bool is_fine);
  void warn(std::string_view line) const;

  SDL_GPUDevice* device_;
  std::function<void(std::string_view)> log_;
  std::unordered_map<const frame::Mesh*, MeshEntry> meshes_;
  std::unordered_map<const frame::Texture*, TextureEntry> textures_;
  std::unordered_map<int, Sampler> samplers_;
  Sampler smooth_;
  Sampler sharp_;
  Image white_;
  std::size_t uploads_ = 0;
};

// Into the largest level of an image.
void upload_pixels(Commands& commands, SDL_GPUTexture* image, Size size,
                   std::span<const std::uint8_t> pixels);

}  // namespace magnetar::renderer
