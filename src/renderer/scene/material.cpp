#include "renderer/scene/material.hpp"

namespace magnetar::renderer {

using frame::Blend;

Material::Material(Commands& commands, Residents& residents, const frame::Resources& resources,
                   const frame::Batch& batch, bool is_fine)
    : mesh(residents.mesh(commands, resources, batch.mesh)),
      is_blended(batch.blend == Blend::transparent || batch.blend == Blend::additive),
      is_additive(batch.blend == Blend::additive),
      is_two_sided(batch.is_two_sided),
      casts_shadow(batch.casts_shadow && !is_additive) {
  using Use = Residents::Use;
  const auto map = [&](std::uint32_t number, Use use, std::uint32_t bit) {
    const Binding binding = residents.texture(commands, resources, number, use, is_fine);
    if (!binding.texture) return residents.white(commands);
    features |= bit;
    return binding;
  };
  maps = {map(batch.color_map, Use::color, feature::color_map),
          map(batch.normal_map, Use::data, feature::normal_map),
          map(batch.roughness_map, Use::data, feature::roughness_map),
          map(batch.emissive_map, Use::color, feature::emissive_map)};
  if (batch.blend == Blend::cut_out) features |= feature::cut_out;
  if (batch.is_unlit) features |= feature::unlit;
  if (is_fine) features |= feature::fine;
  uniform = {.tiling = {finite_or(batch.tiling.x, 1), finite_or(batch.tiling.y, 1)},
             .cutoff = finite_or(batch.cutoff, 0.5F),
             .normal_scale = finite_or(batch.normal_scale, 1),
             .is_blended = is_blended ? 1.F : 0.F,
             .is_covering = is_additive ? 0.F : 1.F};
}

void Material::draw(Pass& pass, bool is_skinned, std::uint32_t first, std::uint32_t count) const {
  pass.bind_vertices(0, mesh->buffer.get());
  if (is_skinned) pass.bind_vertices(2, mesh->buffer.get(), mesh->influences_at);
  const SDL_GPUBufferBinding indices{mesh->buffer.get(), mesh->indices_at};
  SDL_BindGPUIndexBuffer(pass.get(), &indices, SDL_GPU_INDEXELEMENTSIZE_32BIT);
  pass.draw_indexed(mesh->index_count, count, first);
}

}  // namespace magnetar::renderer
