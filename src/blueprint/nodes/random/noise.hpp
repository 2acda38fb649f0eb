#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

// Noise depends on nothing but its inputs. It has about one hill or dip for each unit of position.
namespace magnetar::nodes {

double value_noise(Any<"T"> position, std::int64_t seed);
MAGNETAR_DECLARE(data_node<value_noise>(
                     "value_noise",
                     "Smooth noise from -1 to 1, through a random value at each whole position.")
                     .inputs("position", "seed = 0")
                     .among("float", "vec2", "vec3")
                     .category("Random")
                     .effects(Effects::none));

double perlin_noise(Any<"T"> position, std::int64_t seed);
MAGNETAR_DECLARE(
    data_node<perlin_noise>("perlin_noise",
                            "Smooth, rolling noise from -1 to 1, which is 0 at whole positions.")
        .inputs("position", "seed = 0")
        .among("float", "vec2", "vec3")
        .category("Random")
        .effects(Effects::none));

double fractal_noise(Any<"T"> position, std::int64_t seed, std::int64_t octaves, double roughness);
MAGNETAR_DECLARE(
    data_node<fractal_noise>("fractal_noise",
                             "Layers of ever finer Perlin noise, from -1 to 1, as for terrain.")
        .inputs("position", "seed = 0", "octaves = 4", "roughness = 0.5")
        .among("float", "vec2", "vec3")
        .category("Random")
        .effects(Effects::may_fail));

}  // namespace magnetar::nodes
