layout(set = 2, binding = 0) uniform sampler2DShadow shadow_map;

// The cascades lie side by side in the map. `offset` is in texels, and lifts the point off its
// surface by as much as the filter reaches into it.
float cascade_light(vec3 point, vec3 offset, float number) {
  vec4 cascade = number < 1.5 ? (number < 0.5 ? world.cascades[0] : world.cascades[1])
                              : (number < 2.5 ? world.cascades[2] : world.cascades[3]);
  float texel = 1.0 / world.shadow_size;
  vec3 at = point * cascade.w + cascade.xyz + offset * texel;
  vec2 to_map = vec2(1.0 / world.cascade_count, 1.0);
  at.xy = (at.xy + vec2(number, 0.0)) * to_map;
  if (!is_fine) return textureLod(shadow_map, at, 0.0);
  float sum = 0.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x)
      sum += textureLod(shadow_map, at + vec3(vec2(x, y) * texel * to_map, 0.0), 0.0);
  }
  return sum / 9.0;
}

// How much of the sun reaches a point. Cascades blend into each other, and the last fades out.
float sunlight(vec3 position, vec3 normal, float depth) {
  if (min(world.cascade_count, world.shadow_distance - depth) <= 0.0) return 1.0;
  vec3 point = (world.to_sun_space * vec4(position, 1.0)).xyz;
  vec3 facing = mat3(world.to_sun_space) * normal;
  vec3 offset = facing * length(facing.xy) * (is_fine ? 1.8 : 0.7) + vec3(0.0, 0.0, 0.3);
  vec4 past = step(world.cascade_ends, vec4(depth));
  float number = past.x + past.y + past.z;
  float light = cascade_light(point, offset, number);
  if (is_fine && number + 1.0 < world.cascade_count) {
    float end = dot(world.cascade_ends, vec4(1.0, past.xyz) - past);
    float next = depth / end * 10.0 - 9.0;
    if (next > 0.0) light = mix(light, cascade_light(point, offset, number + 1.0), next);
  }
  return mix(light, 1.0, max(depth / world.shadow_distance * 10.0 - 9.0, 0.0));
}
