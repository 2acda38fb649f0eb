#version 450
#define MATERIAL_SLOT 1
#include "color.glsl"
#include "features.glsl"
#include "material.glsl"
#include "surroundings.glsl"

#include "lighting.glsl"
#include "shadow.glsl"

layout(set = 2, binding = 1) uniform sampler2D color_map;
layout(set = 2, binding = 2) uniform sampler2D normal_map;
layout(set = 2, binding = 3) uniform sampler2D roughness_map;
layout(set = 2, binding = 4) uniform sampler2D emissive_map;

layout(location = 0) in vec4 position_and_u;
layout(location = 1) in vec4 normal_and_v;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 tangent;
layout(location = 4) flat in vec4 emissive_and_roughness;
layout(location = 5) flat in float metallic;

layout(location = 0) out vec4 out_color;

vec3 unit_or(vec3 vector, vec3 otherwise) {
  float squared = dot(vector, vector);
  return squared > 1e-20 ? vector * inversesqrt(squared) : otherwise;
}

vec3 shaded(vec3 base, vec2 uv) {
  Surface surface;
  surface.position = position_and_u.xyz;
  surface.to_eye = -mix(normalize(surface.position), world.forward, bvec3(world.is_orthographic));
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 outward = unit_or(normal_and_v.xyz * side, surface.to_eye);
  surface.normal = outward;
  if (has_normal_map) {
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    bump.xy *= material.normal_scale * sign(material.tiling);
    vec3 along = unit_or(tangent.xyz - outward * dot(outward, tangent.xyz), vec3(0.0));
    vec3 up = cross(outward, along) * sign(tangent.w);
    surface.normal = unit_or(along * (bump.x * side) + up * bump.y + outward * bump.z, outward);
  }
  vec2 finish = vec2(emissive_and_roughness.w, metallic);
  if (has_roughness_map) finish *= texture(roughness_map, uv).gb;
  surface.roughness = max(finish.x, 0.06);
  if (is_fine) {
    // A highlight smaller than a pixel would sparkle, so it widens with the curve across one.
    vec3 x = dFdx(outward), y = dFdy(outward);
    float alpha = surface.roughness * surface.roughness;
    float curve = min(0.25 * (dot(x, x) + dot(y, y)), 0.15);
    surface.roughness = sqrt(sqrt(min(alpha * alpha + curve, 1.0)));
  }
  surface.diffuse = base * (1.0 - finish.y);
  surface.specular = mix(vec3(0.04), min(base, 1.0), finish.y);
  surface.facing = clamp(dot(surface.normal, surface.to_eye), 1e-3, 1.0);

  float depth = dot(surface.position, world.forward);
  vec3 sun = reflected(surface, world.to_sun.xyz) * world.sun_color.rgb;
  sun *= sunlight(surface.position, outward, depth);
  return sun + from_sky(surface) + from_lights(surface, depth);
}

void main() {
  vec2 uv = vec2(position_and_u.w, normal_and_v.w) * material.tiling;
  vec4 base = color;
  if (has_color_map) base *= texture(color_map, uv);
  vec3 emissive = emissive_and_roughness.rgb;
  if (has_emissive_map) emissive *= texture(emissive_map, uv).rgb;
  vec3 light = (is_unlit ? base.rgb * world.exposure : shaded(base.rgb, uv)) + emissive * world.exposure;
  // Last, since the derivatives above need their neighbours.
  if (is_cut_out && base.a < material.cutoff) discard;
  light = mix(world.horizon.rgb * material.is_covering, light, clearness(position_and_u.xyz));
  float alpha = mix(1.0, clamp(base.a, 0.0, 1.0), material.is_blended);
  out_color = vec4(bounded(light), material.is_covering) * alpha;
}
