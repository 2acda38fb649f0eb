#version 450
#include "color.glsl"
#include "features.glsl"
#include "surroundings.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

void main() {
  vec3 ray = world.forward + world.across * (uv.x * 2.0 - 1.0) + world.upward * (1.0 - uv.y * 2.0);
  vec3 color = bounded(sky_color(normalize(ray).y));
  if (is_displayed) color = to_srgb_quickly(tone_mapped(color)) + dither(gl_FragCoord.xy);
  out_color = vec4(color, 1.0);
}
