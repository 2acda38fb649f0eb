#version 450
#include "camera.glsl"

layout(location = 0) in vec4 centre_and_size;
layout(location = 1) in vec4 color;  // premultiplied, with no alpha if it is additive

layout(location = 0) out vec2 out_uv;
layout(location = 1) flat out vec4 out_color;
layout(location = 2) flat out vec3 out_centre;

void main() {
  out_uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  out_color = color;
  out_centre = centre_and_size.xyz;
  vec3 aside = camera.right.xyz * (out_uv.x - 0.5) + camera.up.xyz * (0.5 - out_uv.y);
  gl_Position = camera.to_clip * vec4(centre_and_size.xyz + aside * centre_and_size.w, 1.0);
}
