#pragma once

#include <cstdint>

#include "renderer/gpu/device.hpp"

namespace magnetar::renderer {

// A vertex and a fragment shader, with the vertices that they take.
enum class Program : std::uint8_t {
  mesh,
  skinned_mesh,
  caster,
  skinned_caster,
  particle,
  line,
  widget,
  overlay,
  sky,
  bloom_down,
  bloom_up,
  tone,
};

// What a fragment shader is specialised for. The same bits are in shaders/features.glsl.
namespace feature {
inline constexpr std::uint32_t color_map = 1;
inline constexpr std::uint32_t normal_map = 2;
inline constexpr std::uint32_t roughness_map = 4;
inline constexpr std::uint32_t emissive_map = 8;
inline constexpr std::uint32_t cut_out = 16;
inline constexpr std::uint32_t unlit = 32;
inline constexpr std::uint32_t fine = 64;
inline constexpr std::uint32_t bloom = 128;
inline constexpr std::uint32_t backdrop = 256;
inline constexpr std::uint32_t first = 512;
inline constexpr std::uint32_t displayed = 1024;
}  // namespace feature

using Shader = Owned<SDL_GPUShader, SDL_ReleaseGPUShader>;

Shader vertex_shader(SDL_GPUDevice* device, Program program);
Shader fragment_shader(SDL_GPUDevice* device, Program program, std::uint32_t features);

}  // namespace magnetar::renderer
