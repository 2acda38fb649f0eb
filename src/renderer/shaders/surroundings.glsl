// See scene/surroundings.hpp. The colours here have been multiplied by the exposure.
//
// No branch or loop of any shader may depend on uniforms alone. The lavapipe of Mesa 22, which
// Debian 12 has, would compile that shader anew for each draw, and never free it.
layout(set = 3, binding = 0) uniform Surroundings {
  vec3 forward;
  float is_orthographic;
  vec3 across;
  float exposure;
  vec3 upward;
  float fog;
  vec3 zenith;
  float sky_light;
  vec4 horizon;
  vec4 ground;
  vec4 ambient;
  vec4 irradiance[3];
  vec4 to_sun;
  vec4 sun_color;
  mat4 to_sun_space;
  vec4 cascades[4];
  vec4 cascade_ends;
  float shadow_distance;
  float cascade_count;
  float shadow_size;
  float unused;
  vec3 bin_scale;
  uint directional_count;
  uint bin_words;
} world;

// `height` is that of a direction. scene/surroundings.cpp integrates the same curve.
vec3 sky_color(float height) {
  float low = 1.0 - min(abs(height), 1.0);
  float cube = low * low * low;
  return height > 0.0 ? mix(world.zenith, world.horizon.rgb, cube)
                      : mix(world.ground.rgb, world.horizon.rgb, cube * cube * cube);
}

// The share of a point's light that gets through the fog.
float clearness(vec3 position) {
  float path = mix(length(position), dot(position, world.forward), world.is_orthographic != 0.0);
  return exp(-world.fog * max(path, 0.0));
}
