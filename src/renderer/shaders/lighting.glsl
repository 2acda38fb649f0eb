struct Surface {
  vec3 position;
  vec3 normal;
  vec3 to_eye;
  vec3 diffuse;
  vec3 specular;  // head on
  float roughness;
  float facing;  // the cosine between the normal and the eye
};

// See scene/light_bins.hpp.
struct Light {
  vec4 position_and_reach;
  vec4 color_and_cone_offset;
  vec4 cone_axis;
};
layout(set = 2, binding = 5) readonly buffer Lights { Light lights[]; };
layout(set = 2, binding = 6) readonly buffer Bins { uint bins[]; };
const uint bin_count = 32;

float fifth_power(float x) { return x * x * x * x * x; }

// Lambert, and GGX with height-correlated Smith masking and Schlick's Fresnel. All is times pi, so
// that a light of 1 makes white 1.
vec3 reflected(Surface surface, vec3 to_light) {
  float lit = max(dot(surface.normal, to_light), 0.0);
  vec3 halfway = to_light + surface.to_eye;
  halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
  float aligned = clamp(dot(surface.normal, halfway), 0.0, 1.0);
  float alpha = surface.roughness * surface.roughness;
  float spread = (1.0 - aligned * aligned) + aligned * aligned * alpha * alpha;
  float masking = mix(2.0 * lit * surface.facing, lit + surface.facing, alpha);
  float lobe = 0.5 * alpha * alpha / (spread * spread * masking);
  vec3 fresnel =
      mix(surface.specular, vec3(1.0), fifth_power(max(1.0 - dot(to_light, halfway), 0.0)));
  return mix(surface.diffuse, vec3(lobe), fresnel) * lit;
}

vec3 irradiance(float height) {
  return max(world.irradiance[0].rgb +
                 (world.irradiance[1].rgb + world.irradiance[2].rgb * height) * height, 0.0);
}

// A rough mirror shows the sky blurred, which in the end is what a matt surface receives.
vec3 from_sky(Surface surface) {
  float height = 2.0 * surface.facing * surface.normal.y - surface.to_eye.y;
  float alpha = surface.roughness * surface.roughness;
  height = mix(height, surface.normal.y, alpha * alpha);
  vec3 mirrored = mix(sky_color(height) * world.sky_light + world.ambient.rgb, irradiance(height),
                      min(surface.roughness * 1.4, 1.0));
  vec3 grazing = max(vec3(1.0 - surface.roughness), surface.specular);
  vec3 fresnel = mix(surface.specular, grazing, fifth_power(1.0 - surface.facing));
  return mix(surface.diffuse * irradiance(surface.normal.y), mirrored, fresnel);
}

vec3 from_lamp(Surface surface, uint number) {
  vec4 place = lights[number].position_and_reach;
  vec3 to_light = place.xyz - surface.position;
  float squared = max(dot(to_light, to_light), 1e-4);
  float share = squared * place.w;
  if (share >= 1.0) return vec3(0.0);
  to_light *= inversesqrt(squared);
  vec4 color = lights[number].color_and_cone_offset;
  float cone = 1.0;
  if (color.w < 1e5) cone = clamp(dot(to_light, lights[number].cone_axis.xyz) + color.w, 0.0, 1.0);
  float window = (1.0 - share * share) * cone;
  return reflected(surface, to_light) * color.rgb * (window * window / squared);
}

vec3 from_lights(Surface surface, float depth) {
  // Not by the uniforms alone: see surroundings.glsl.
  uint directional_count = min(world.directional_count, uint(lights.length()));
  uint bin_words = min(world.bin_words, uint(bins.length()));
  vec3 sum = vec3(0.0);
  for (uint number = 0; number < directional_count; ++number) {
    sum += reflected(surface, lights[number].position_and_reach.xyz) *
           lights[number].color_and_cone_offset.rgb;
  }
  vec3 place = vec3(gl_FragCoord.xy, sqrt(max(depth, 0.0))) * world.bin_scale;
  uvec3 bin = uvec3(min(place, float(bin_count - 1))) + uvec3(0, 1, 2) * bin_count;
  for (uint word = 0; word < bin_words; ++word) {
    uvec3 at = bin + word * 3 * bin_count;
    for (uint left = bins[at.x] & bins[at.y] & bins[at.z]; left != 0; left &= left - 1)
      sum += from_lamp(surface, world.directional_count + word * 32 + findLSB(left));
  }
  return sum;
}
