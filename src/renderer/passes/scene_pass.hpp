#pragma once

#include "renderer/scene/draw_list.hpp"
#include "renderer/scene/surroundings.hpp"

namespace magnetar::renderer {

// Draws the 3D layer in linear light, with how much of each pixel it covers in alpha.
class ScenePass {
 public:
  static constexpr SDL_GPUTextureFormat format = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT;

  struct Scene {
    const DrawList& list;
    const LightBins& lights;
    const Surroundings& surroundings;
    CameraUniform camera;
    Binding shadows;
    Binding white;
    Size size;
    bool has_sky;
    bool is_multisampled;
  };

  explicit ScenePass(SDL_GPUDevice* device);

  SDL_GPUTexture* draw(Commands& commands, const Scene& scene);

 private:
  SDL_GPUTextureFormat depth_format_;
  SDL_GPUSampleCount most_samples_;
  Canvas color_;
  Canvas samples_;
  Canvas depth_;
};

}  // namespace magnetar::renderer
