#include "renderer/gpu/pipelines.hpp"

#include <vector>

#include "frame/mesh.hpp"
#include "renderer/gpu/records.hpp"

namespace magnetar::renderer {
namespace {

class VertexLayout {
 public:
  explicit VertexLayout(Program program) {
    switch (program) {
      case Program::mesh: add_mesh(true, false); break;
      case Program::skinned_mesh: add_mesh(true, true); break;
      case Program::caster: add_mesh(false, false); break;
      case Program::skinned_caster: add_mesh(false, true); break;
      case Program::particle:
        add_record(sizeof(PointRecord), SDL_GPU_VERTEXINPUTRATE_INSTANCE);
        break;
      case Program::overlay:
      case Program::line: add_record(sizeof(PointRecord), SDL_GPU_VERTEXINPUTRATE_VERTEX); break;
      case Program::widget: add_record(sizeof(QuadRecord), SDL_GPU_VERTEXINPUTRATE_INSTANCE); break;
      default: break;
    }
  }

  [[nodiscard]] SDL_GPUVertexInputState state() const {
    return {buffers_.data(), static_cast<Uint32>(buffers_.size()), attributes_.data(),
            static_cast<Uint32>(attributes_.size())};
  }

 private:
  void add_buffer(Uint32 pitch, SDL_GPUVertexInputRate rate) {
    buffers_.push_back({static_cast<Uint32>(buffers_.size()), pitch, rate});
  }

  void add(Uint32 location, Uint32 offset,
           SDL_GPUVertexElementFormat format = SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4) {
    attributes_.push_back({location, buffers_.back().slot, format, offset});
  }

  void add_record(Uint32 bytes, SDL_GPUVertexInputRate rate) {
    add_buffer(bytes, rate);
    for (Uint32 at = 0; at < bytes / sizeof(Lanes); ++at) add(at, at * sizeof(Lanes));
  }

  void add_mesh(bool is_shaded, bool is_skinned) {
    using frame::Influence;
    using frame::Vertex;
    add_buffer(sizeof(Vertex), SDL_GPU_VERTEXINPUTRATE_VERTEX);
    add(0, offsetof(Vertex, position), SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3);
    add(1, offsetof(Vertex, uv), SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2);
    add(2, offsetof(Vertex, color), SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM);
    if (is_shaded) {
      add(6, offsetof(Vertex, normal), SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3);
      add(7, offsetof(Vertex, tangent));
    }
    add_buffer(is_shaded ? sizeof(InstanceRecord) : sizeof(PlaceRecord),
               SDL_GPU_VERTEXINPUTRATE_INSTANCE);
    add(3, offsetof(PlaceRecord, origin_and_joint));
    add(4, offsetof(PlaceRecord, rotation));
    add(5, offsetof(PlaceRecord, scale_and_alpha));
    if (is_shaded) {
      add(8, offsetof(InstanceRecord, color_and_metallic));
      add(9, offsetof(InstanceRecord, emissive_and_roughness));
    }
    if (is_skinned) {
      add_buffer(sizeof(Influence), SDL_GPU_VERTEXINPUTRATE_VERTEX);
      add(10, offsetof(Influence, joints), SDL_GPU_VERTEXELEMENTFORMAT_USHORT4);
      add(11, offsetof(Influence, weights));
    }
  }

  std::vector<SDL_GPUVertexBufferDescription> buffers_;
  std::vector<SDL_GPUVertexAttribute> attributes_;
};

SDL_GPUPrimitiveType primitive_of(Program program) {
  if (program == Program::line) return SDL_GPU_PRIMITIVETYPE_LINELIST;
  const bool is_quad = program == Program::particle || program == Program::widget;
  return is_quad ? SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP : SDL_GPU_PRIMITIVETYPE_TRIANGLELIST;
}

}  // namespace

SDL_GPUGraphicsPipeline* Pipelines::get(const Style& style, const Formats& formats) {
  Pipeline& pipeline = made_[{style, formats}];
  if (!pipeline) pipeline = make(style, formats);
  return pipeline.get();
}

Pipelines::Pipeline Pipelines::make(const Style& style, const Formats& formats) const {
  const Shader vertex = vertex_shader(device_, style.program);
  const Shader fragment = fragment_shader(device_, style.program, style.features);
  const VertexLayout layout(style.program);
  const bool has_color = formats.color != SDL_GPU_TEXTUREFORMAT_INVALID;
  const bool has_depth = formats.depth != SDL_GPU_TEXTUREFORMAT_INVALID;
  const SDL_GPUColorTargetDescription target{
      .format = formats.color,
      .blend_state = {.src_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
                      .dst_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                      .color_blend_op = SDL_GPU_BLENDOP_ADD,
                      .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
                      .dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                      .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
                      .enable_blend = style.is_blended}};
  const SDL_GPUGraphicsPipelineCreateInfo info{
      .vertex_shader = vertex.get(),
      .fragment_shader = fragment.get(),
      .vertex_input_state = layout.state(),
      .primitive_type = primitive_of(style.program),
      // A shadow's casters are pushed back by their slope, and flattened where they are too near.
      .rasterizer_state = {.cull_mode =
                               style.is_one_sided ? SDL_GPU_CULLMODE_BACK : SDL_GPU_CULLMODE_NONE,
                           .front_face = style.is_mirrored ? SDL_GPU_FRONTFACE_CLOCKWISE
                                                           : SDL_GPU_FRONTFACE_COUNTER_CLOCKWISE,
                           .depth_bias_slope_factor = -1,
                           .enable_depth_bias = !has_color,
                           .enable_depth_clip = has_color},
      .multisample_state = {.sample_count = formats.samples},
      .depth_stencil_state = {.compare_op = SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
                              .enable_depth_test = has_depth,
                              .enable_depth_write =
                                  has_depth && !style.is_blended && style.program != Program::sky},
      .target_info = {.color_target_descriptions = &target,
                      .num_color_targets = has_color ? 1U : 0U,
                      .depth_stencil_format = formats.depth,
                      .has_depth_stencil_target = has_depth}};
  return {checked(SDL_CreateGPUGraphicsPipeline(device_, &info), "make a pipeline"), {device_}};
}

}  // namespace magnetar::renderer
