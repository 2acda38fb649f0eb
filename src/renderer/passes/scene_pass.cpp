#include "renderer/passes/scene_pass.hpp"

namespace magnetar::renderer {
namespace {

void draw_meshes(Pass& pass, const ScenePass::Scene& scene, const Draw& draw) {
  const Material& material = *draw.material;
  pass.use({.program = draw.is_skinned ? Program::skinned_mesh : Program::mesh,
            .features = material.features,
            .is_blended = material.is_blended,
            .is_one_sided = !material.is_two_sided,
            .is_mirrored = draw.is_mirrored});
  if (draw.is_skinned) scene.list.bind_joints(pass);
  const auto& maps = material.maps;
  pass.bind({scene.shadows, maps[0], maps[1], maps[2], maps[3]});
  pass.set_fragment_uniform(1, material.uniform);
  pass.bind_vertices(1, scene.list.instance_stream.buffer());
  material.draw(pass, draw.is_skinned, draw.first, draw.count);
}

void draw_particles(Pass& pass, const ScenePass::Scene& scene, const Draw& draw) {
  const bool has_picture = draw.picture.texture != nullptr;
  pass.use({Program::particle, has_picture ? feature::color_map : 0, true});
  pass.bind({has_picture ? draw.picture : scene.white});
  pass.bind_vertices(0, scene.list.particle_stream.buffer());
  pass.draw(4, draw.count, draw.first);
}

void draw_contents(Pass& pass, const ScenePass::Scene& scene) {
  const DrawList& list = scene.list;
  pass.set_vertex_uniform(scene.camera);
  pass.set_fragment_uniform(0, scene.surroundings);
  scene.lights.bind(pass);
  for (const Draw& draw : list.solid) draw_meshes(pass, scene, draw);
  if (scene.has_sky) {
    pass.use({Program::sky});
    pass.fill();
  }
  if (list.line_ends > 0) {
    pass.use({.program = Program::line, .is_blended = true});
    pass.bind_vertices(0, list.line_stream.buffer());
    pass.draw(list.line_ends);
  }
  for (const Draw& draw : list.blended) {
    if (draw.material) {
      draw_meshes(pass, scene, draw);
    } else {
      draw_particles(pass, scene, draw);
    }
  }
}

}  // namespace

// Vulkan promises one of these two depth formats.
ScenePass::ScenePass(SDL_GPUDevice* device)
    : depth_format_(SDL_GPUTextureSupportsFormat(device, SDL_GPU_TEXTUREFORMAT_D32_FLOAT,
                                                 SDL_GPU_TEXTURETYPE_2D,
                                                 SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET)
                        ? SDL_GPU_TEXTUREFORMAT_D32_FLOAT
                        : SDL_GPU_TEXTUREFORMAT_D24_UNORM),
      most_samples_(SDL_GPUTextureSupportsSampleCount(device, format, SDL_GPU_SAMPLECOUNT_4)
                        ? SDL_GPU_SAMPLECOUNT_4
                        : SDL_GPU_SAMPLECOUNT_1) {}

SDL_GPUTexture* ScenePass::draw(Commands& commands, const Scene& scene) {
  SDL_GPUDevice* const device = commands.device();
  const SDL_GPUSampleCount samples = scene.is_multisampled ? most_samples_ : SDL_GPU_SAMPLECOUNT_1;
  SDL_GPUColorTargetInfo color{
      .texture = color_.shaped(device, {scene.size, format}),
      .load_op = scene.has_sky ? SDL_GPU_LOADOP_DONT_CARE : SDL_GPU_LOADOP_CLEAR};
  if (samples != SDL_GPU_SAMPLECOUNT_1) {
    color.resolve_texture = color.texture;
    color.texture =
        samples_.shaped(device, {scene.size, format, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET, samples});
    color.store_op = SDL_GPU_STOREOP_RESOLVE;
  }
  const SDL_GPUDepthStencilTargetInfo depth{
      .texture = depth_.shaped(
          device, {scene.size, depth_format_, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET, samples}),
      .load_op = SDL_GPU_LOADOP_CLEAR,
      .store_op = SDL_GPU_STOREOP_DONT_CARE,
      .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
      .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE};
  Pass pass(commands, {format, depth_format_, samples}, &color, &depth);
  draw_contents(pass, scene);
  return color_.get();
}

}  // namespace magnetar::renderer
