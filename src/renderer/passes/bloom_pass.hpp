#pragma once

#include <array>

#include "renderer/gpu/residents.hpp"

namespace magnetar::renderer {

// Blurs what is brighter than white, by halving it again and again and blending the levels back up.
// The last level's size is much the same for any picture, and so is the look of the glow.
class BloomPass {
 public:
  // The first level is `shrink` times narrower than the scene.
  SDL_GPUTexture* draw(Commands& commands, const Residents& residents, SDL_GPUTexture* scene,
                       Size size, std::uint32_t shrink);

 private:
  static constexpr std::size_t most_levels = 9;

  std::array<Canvas, most_levels> levels_;
};

}  // namespace magnetar::renderer
