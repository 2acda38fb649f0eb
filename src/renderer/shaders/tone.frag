#version 450
#include "color.glsl"
#include "features.glsl"

layout(set = 2, binding = 0) uniform sampler2D scene;
layout(set = 2, binding = 1) uniform sampler2D glow;
layout(set = 2, binding = 2) uniform sampler2D backdrop;
layout(set = 3, binding = 0) uniform Tone { float bloom; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

void main() {
  vec4 light = textureLod(scene, uv, 0.0);
  light.rgb = min(light.rgb, brightest);
  if (has_bloom) light.rgb += textureLod(glow, uv, 0.0).rgb * bloom;
  vec3 color = tone_mapped(light.rgb);
  float noise = dither(gl_FragCoord.xy);
  if (has_backdrop) {
    color += from_srgb(textureLod(backdrop, uv, 0.0).rgb) * (1.0 - light.a);
    noise *= light.a;
  }
  out_color = vec4(to_srgb_quickly(color) + noise, 1.0);
}
