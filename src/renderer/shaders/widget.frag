#version 450
#include "color.glsl"
#include "features.glsl"

layout(set = 2, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec4 place_and_uv;
layout(location = 1) flat in vec4 shape;  // half the size, the border and the corners' radius
layout(location = 2) flat in vec4 color;
layout(location = 3) flat in vec4 border_color;
layout(location = 4) flat in vec4 uv_bounds;

layout(location = 0) out vec4 out_color;

void main() {
  vec4 fill = color;
  if (has_color_map) {
    vec4 texel = texture(picture, place_and_uv.zw);
    vec3 tinted = from_srgb(fill.rgb) * texel.rgb / max(texel.a, 1e-4);
    fill = vec4(to_srgb(min(tinted, 1.0)), fill.a * texel.a);
  } else if (uv_bounds.z > uv_bounds.x) {
    // Plain boxes have no area in the atlas, and so share a call with glyphs.
    fill.a *= textureLod(picture, clamp(place_and_uv.zw, uv_bounds.xy, uv_bounds.zw), 0.0).r;
  }
  fill.rgb *= fill.a;

  vec2 past = abs(place_and_uv.xy) - shape.xy + shape.w;
  float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - shape.w;
  float covered = clamp(0.5 - outside, 0.0, 1.0);
  float filled = clamp(0.5 - outside - shape.z, 0.0, 1.0);
  out_color = fill * filled + (border_color + fill * (1.0 - border_color.a)) * (covered - filled);
}
