#version 450
#include "camera.glsl"
#include "placing.glsl"

layout(location = 0) out vec3 out_uv_and_alpha;

void main() {
  vec3 point = position;
#ifdef SKINNED
  point = vec4(point, 1.0) * skin();
#endif
  out_uv_and_alpha = vec3(uv, color.a * scale_and_alpha.w);
  gl_Position = camera.to_clip * vec4(placed(point), 1.0);
}
