#version 450

layout(location = 0) out vec2 out_uv;

// One triangle that covers the viewport, as far away as can be.
void main() {
  out_uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
  gl_Position = vec4(out_uv.x * 2.0 - 1.0, 1.0 - out_uv.y * 2.0, 0.0, 1.0);
}
