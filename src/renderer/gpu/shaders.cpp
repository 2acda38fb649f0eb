#include "renderer/gpu/shaders.hpp"

#include <span>
#include <utility>
#include <vector>

namespace magnetar::renderer {

// The build compiles these from the files in shaders/.
namespace spirv {
extern const std::span<const std::uint32_t> caster_vertex, line_vertex, mesh_vertex, overlay_vertex,
    particle_vertex, screen_vertex, skinned_caster_vertex, skinned_mesh_vertex, widget_vertex;
extern const std::span<const std::uint32_t> bloom_down_fragment, bloom_up_fragment, caster_fragment,
    line_fragment, mesh_fragment, overlay_fragment, particle_fragment, sky_fragment, tone_fragment,
    widget_fragment;
}  // namespace spirv

namespace {

struct Code {
  std::span<const std::uint32_t> words;
  std::uint32_t uniforms = 0;
  std::uint32_t samplers = 0;
  std::uint32_t buffers = 0;
};

Code vertex_code(Program program) {
  switch (program) {
    case Program::mesh: return {spirv::mesh_vertex, 1};
    case Program::skinned_mesh: return {spirv::skinned_mesh_vertex, 1, 0, 1};
    case Program::caster: return {spirv::caster_vertex, 1};
    case Program::skinned_caster: return {spirv::skinned_caster_vertex, 1, 0, 1};
    case Program::particle: return {spirv::particle_vertex, 1};
    case Program::line: return {spirv::line_vertex, 1};
    case Program::widget: return {spirv::widget_vertex, 1};
    case Program::overlay: return {spirv::overlay_vertex};
    default: return {spirv::screen_vertex};
  }
}

Code fragment_code(Program program) {
  switch (program) {
    case Program::mesh:
    case Program::skinned_mesh: return {spirv::mesh_fragment, 2, 5, 2};
    case Program::caster:
    case Program::skinned_caster: return {spirv::caster_fragment, 1, 1};
    case Program::particle: return {spirv::particle_fragment, 1, 1};
    case Program::line: return {spirv::line_fragment};
    case Program::widget: return {spirv::widget_fragment, 0, 1};
    case Program::overlay: return {spirv::overlay_fragment};
    case Program::sky: return {spirv::sky_fragment, 1};
    case Program::bloom_down: return {spirv::bloom_down_fragment, 1, 1};
    case Program::bloom_up: return {spirv::bloom_up_fragment, 1, 1};
    case Program::tone: return {spirv::tone_fragment, 1, 3};
  }
  std::unreachable();
}

// SDL cannot set a specialisation constant, so this changes the default of the one that we have.
void specialise(std::span<std::uint32_t> words, std::uint32_t features) {
  constexpr std::size_t header_words = 5;
  constexpr std::uint32_t op_spec_constant = 50;
  for (std::size_t at = header_words; at < words.size(); at += words[at] >> 16) {
    if ((words[at] & 0xFFFF) == op_spec_constant) words[at + 3] = features;
  }
}

Shader make_shader(SDL_GPUDevice* device, SDL_GPUShaderStage stage, const Code& code) {
  const SDL_GPUShaderCreateInfo info{.code_size = code.words.size_bytes(),
                                     .code = reinterpret_cast<const Uint8*>(code.words.data()),
                                     .entrypoint = "main",
                                     .format = SDL_GPU_SHADERFORMAT_SPIRV,
                                     .stage = stage,
                                     .num_samplers = code.samplers,
                                     .num_storage_buffers = code.buffers,
                                     .num_uniform_buffers = code.uniforms};
  return {checked(SDL_CreateGPUShader(device, &info), "load a shader"), {device}};
}

}  // namespace

Shader vertex_shader(SDL_GPUDevice* device, Program program) {
  return make_shader(device, SDL_GPU_SHADERSTAGE_VERTEX, vertex_code(program));
}

Shader fragment_shader(SDL_GPUDevice* device, Program program, std::uint32_t features) {
  Code code = fragment_code(program);
  std::vector words(code.words.begin(), code.words.end());
  specialise(words, features);
  code.words = words;
  return make_shader(device, SDL_GPU_SHADERSTAGE_FRAGMENT, code);
}

}  // namespace magnetar::renderer
