#version 450
#include "camera.glsl"
#include "placing.glsl"

layout(location = 6) in vec3 normal;
layout(location = 7) in vec4 tangent;
layout(location = 8) in vec4 color_and_metallic;
layout(location = 9) in vec4 emissive_and_roughness;

layout(location = 0) out vec4 out_position_and_u;
layout(location = 1) out vec4 out_normal_and_v;
layout(location = 2) out vec4 out_color;
layout(location = 3) out vec4 out_tangent;
layout(location = 4) flat out vec4 out_emissive_and_roughness;
layout(location = 5) flat out float out_metallic;

vec3 unit(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-36)); }

void main() {
  vec3 point = position;
  vec3 outward = normal;
  vec4 along = tangent;
#ifdef SKINNED
  mat3x4 pose = skin();
  point = vec4(point, 1.0) * pose;
  mat3 rows = mat3(pose);
  mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  float pose_hand = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  outward = unit(outward * cofactors) * pose_hand;
  along = vec4(along.xyz * rows, along.w * pose_hand);
#endif
  // Normals go by the cofactors of the scale, which unlike its inverse survive a zero.
  vec3 scale = unit(scale_and_alpha.xyz);
  float hand = scale.x * scale.y * scale.z < 0.0 ? -1.0 : 1.0;
  point = placed(point);
  out_position_and_u = vec4(point, uv.x);
  out_normal_and_v = vec4(turned(unit(outward * scale.yzx * scale.zxy)) * hand, uv.y);
  out_tangent = vec4(turned(unit(along.xyz * scale)), along.w * hand);
  out_color = color * vec4(color_and_metallic.rgb, scale_and_alpha.w);
  out_emissive_and_roughness = emissive_and_roughness;
  out_metallic = color_and_metallic.w;
  gl_Position = camera.to_clip * vec4(point, 1.0);
}
