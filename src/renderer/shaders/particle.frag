#version 450
#include "color.glsl"
#include "features.glsl"
#include "surroundings.glsl"

layout(set = 2, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 uv;
layout(location = 1) flat in vec4 color;
layout(location = 2) flat in vec3 centre;

layout(location = 0) out vec4 out_color;

void main() {
  vec4 shape;
  if (has_color_map) {
    shape = texture(picture, uv);
  } else {
    vec2 aside = uv * 2.0 - 1.0;
    float inside = max(1.0 - dot(aside, aside), 0.0);
    shape = vec4(inside * inside * inside);
  }
  shape *= color;
  vec3 light = mix(world.horizon.rgb * shape.a, shape.rgb * world.exposure, clearness(centre));
  out_color = vec4(bounded(light), shape.a);
}
