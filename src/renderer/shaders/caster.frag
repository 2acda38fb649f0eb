#version 450
#define MATERIAL_SLOT 0
#include "features.glsl"
#include "material.glsl"

layout(set = 2, binding = 0) uniform sampler2D color_map;

layout(location = 0) in vec3 uv_and_alpha;

void main() {
  if (!is_cut_out) return;
  float alpha = uv_and_alpha.z;
  if (has_color_map) alpha *= texture(color_map, uv_and_alpha.xy * material.tiling).a;
  if (alpha < material.cutoff) discard;
}
