#version 450
#include "color.glsl"
#include "features.glsl"

layout(set = 2, binding = 0) uniform sampler2D larger;
layout(set = 3, binding = 0) uniform Step { vec2 reach; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

// Its weight is in alpha. The first step keeps what is brighter than white, and weighs the very
// bright less, so that a glint of one pixel does not flash.
vec4 tap(float x, float y) {
  vec3 color = textureLod(larger, uv + vec2(x, y) * reach, 0.0).rgb;
  if (!is_first) return vec4(color, 1.0);
  color = min(color, brightest);
  float peak = max(peak_of(color), 1.0);
  return vec4(color * (1.0 - 1.0 / peak), 1.0) / (8.0 + peak);
}

void main() {
  vec4 sum = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
  out_color = vec4(sum.rgb / sum.a, 1.0);
}
