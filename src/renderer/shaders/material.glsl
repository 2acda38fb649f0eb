layout(set = 3, binding = MATERIAL_SLOT) uniform Material {
  vec2 tiling;
  float cutoff;
  float normal_scale;
  float is_blended;
  float is_covering;
} material;
