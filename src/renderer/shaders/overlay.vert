#version 450

layout(location = 0) in vec3 position;  // in clip space
layout(location = 1) in vec4 color;

layout(location = 0) out vec4 out_color;

void main() {
  out_color = vec4(color.rgb * color.a, color.a);
  gl_Position = vec4(position.xy, 0.0, 1.0);
}
