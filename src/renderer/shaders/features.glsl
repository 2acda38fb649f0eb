// Set as a pipeline is made, so that a fragment pays for nothing else. See gpu/shaders.hpp.
layout(constant_id = 0) const uint features = 0;

const bool has_color_map = (features & 1) != 0;
const bool has_normal_map = (features & 2) != 0;
const bool has_roughness_map = (features & 4) != 0;
const bool has_emissive_map = (features & 8) != 0;
const bool is_cut_out = (features & 16) != 0;
const bool is_unlit = (features & 32) != 0;
const bool is_fine = (features & 64) != 0;
const bool has_bloom = (features & 128) != 0;
const bool has_backdrop = (features & 256) != 0;
const bool is_first = (features & 512) != 0;
const bool is_displayed = (features & 1024) != 0;
