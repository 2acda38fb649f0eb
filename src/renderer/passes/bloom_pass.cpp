#include "renderer/passes/bloom_pass.hpp"

#include <algorithm>

namespace magnetar::renderer {
namespace {

constexpr SDL_GPUTextureFormat format = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT;
constexpr std::uint32_t last_height = 16;
constexpr float spread = 0.6F;  // the share of a level's glow that comes from those below it

Size shrunk(Size size, std::uint32_t times) {
  return {std::max(size.width / times, 1U), std::max(size.height / times, 1U)};
}

// How far each of four taps is from the middle, given in texels of the level that is drawn.
Lanes step_of(Size size, float texels) {
  return Lanes{texels / static_cast<float>(size.width), texels / static_cast<float>(size.height),
               spread, 0};
}

}  // namespace

SDL_GPUTexture* BloomPass::draw(Commands& commands, const Residents& residents,
                                SDL_GPUTexture* scene, Size size, std::uint32_t shrink) {
  std::array<Size, most_levels> sizes{shrunk(size, shrink)};
  std::size_t count = 1;
  for (; count < most_levels && sizes[count - 1].height > last_height; ++count)
    sizes[count] = shrunk(sizes[count - 1], 2);

  for (std::size_t at = 0; at < count; ++at) {
    Pass pass(commands, levels_[at].shaped(commands.device(), {sizes[at], format}), format,
              SDL_GPU_LOADOP_DONT_CARE);
    pass.use({Program::bloom_down, at == 0 ? feature::first : 0});
    pass.bind({residents.smooth(at == 0 ? scene : levels_[at - 1].get())});
    pass.set_fragment_uniform(0, step_of(sizes[at], at == 0 ? 0.25F : 0.375F));
    pass.fill();
  }
  for (std::size_t at = count - 1; at > 0; --at) {
    Pass pass(commands, levels_[at - 1].get(), format, SDL_GPU_LOADOP_LOAD);
    pass.use({.program = Program::bloom_up, .is_blended = true});
    pass.bind({residents.smooth(levels_[at].get())});
    pass.set_fragment_uniform(0, step_of(sizes[at - 1], 1));
    pass.fill();
  }
  return levels_[0].get();
}

}  // namespace magnetar::renderer
