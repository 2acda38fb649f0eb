#version 450
#include "camera.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;

layout(location = 0) flat out vec4 out_color;

void main() {
  out_color = vec4(color.rgb * color.a, color.a);
  gl_Position = camera.to_clip * vec4(position, 1.0);
}
