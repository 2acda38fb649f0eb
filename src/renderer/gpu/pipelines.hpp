#pragma once

#include <compare>
#include <map>

#include "renderer/gpu/shaders.hpp"

namespace magnetar::renderer {

// What a pass draws on. It may lack either part.
struct Formats {
  SDL_GPUTextureFormat color = SDL_GPU_TEXTUREFORMAT_INVALID;
  SDL_GPUTextureFormat depth = SDL_GPU_TEXTUREFORMAT_INVALID;
  SDL_GPUSampleCount samples = SDL_GPU_SAMPLECOUNT_1;
  auto operator<=>(const Formats&) const = default;
};

struct Style {
  Program program = Program::mesh;
  std::uint32_t features = 0;
  bool is_blended = false;  // with premultiplied alpha, and leaving depth as it is
  bool is_one_sided = false;
  bool is_mirrored = false;
  auto operator<=>(const Style&) const = default;
};

// Makes each pipeline when it is first asked for. Greater depths are nearer.
class Pipelines {
 public:
  explicit Pipelines(SDL_GPUDevice* device) : device_(device) {}

  SDL_GPUGraphicsPipeline* get(const Style& style, const Formats& formats);

 private:
  using Pipeline = Owned<SDL_GPUGraphicsPipeline, SDL_ReleaseGPUGraphicsPipeline>;

  [[nodiscard]] Pipeline make(const Style& style, const Formats& formats) const;

  SDL_GPUDevice* device_;
  std::map<std::pair<Style, Formats>, Pipeline> made_;
};

}  // namespace magnetar::renderer
