#include "renderer/passes/shadow_pass.hpp"

namespace magnetar::renderer {
namespace {

// A cascade is as deep as it is wide, so a step of this is far less than a texel.
constexpr SDL_GPUTextureFormat format = SDL_GPU_TEXTUREFORMAT_D16_UNORM;

void draw_casters(Pass& pass, const DrawList& list, const Draw& draw) {
  const Material& material = *draw.material;
  // What is transparent casts a shadow where it would pass for cut out.
  const bool has_holes = material.is_blended || (material.features & feature::cut_out) != 0;
  pass.use(
      {.program = draw.is_skinned ? Program::skinned_caster : Program::caster,
       .features = has_holes ? feature::cut_out | (material.features & feature::color_map) : 0});
  if (draw.is_skinned) list.bind_joints(pass);
  pass.bind({material.maps[0]});
  if (has_holes) pass.set_fragment_uniform(0, material.uniform);
  material.draw(pass, draw.is_skinned, draw.first, draw.count);
}

}  // namespace

ShadowPass::ShadowPass(SDL_GPUDevice* device)
    : comparison_(make_sampler(device, {.min_filter = SDL_GPU_FILTER_LINEAR,
                                        .mag_filter = SDL_GPU_FILTER_LINEAR,
                                        .address_mode_u = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
                                        .address_mode_v = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
                                        .compare_op = SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
                                        .enable_compare = true})) {}

Binding ShadowPass::draw(Commands& commands, const DrawList& list, const Cascades& cascades) {
  if (cascades.count == 0 && map_.get()) return {map_.get(), comparison_.get()};
  const Size size =
      cascades.count == 0 ? Size{1, 1} : Size{cascades.size * cascades.count, cascades.size};
  const SDL_GPUDepthStencilTargetInfo target{
      .texture = map_.shaped(
          commands.device(),
          {size, format, SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET}),
      .load_op = SDL_GPU_LOADOP_CLEAR,
      .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
      .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE};
  Pass pass(commands, {.depth = format}, nullptr, &target);
  pass.bind_vertices(1, list.caster_stream.buffer());
  const auto side = static_cast<int>(cascades.size);
  for (std::uint32_t at = 0; at < cascades.count; ++at) {
    pass.confine({static_cast<int>(at) * side, 0, side, side});
    pass.set_vertex_uniform(CameraUniform{cascades.to_clip(at)});
    for (const Draw& draw : list.casters[at]) draw_casters(pass, list, draw);
  }
  return {map_.get(), comparison_.get()};
}

}  // namespace magnetar::renderer
