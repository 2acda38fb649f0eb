#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

// A nan among the values makes the result nan. Only `sum` takes an empty array.
namespace magnetar::nodes {

void sum(Any<"array<T>"> array, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<sum>("sum", "Adds up numbers or vectors. With none it gives 0.")
                     .inputs("array")
                     .among("float", "int", "vec2", "vec3", "vec4", "color")
                     .category("Statistics")
                     .effects(Effects::none));

double mean(Any<"array<T>"> array);
MAGNETAR_DECLARE(data_node<mean>("mean", "The average of some numbers.")
                     .inputs("array")
                     .among("float", "int")
                     .category("Statistics")
                     .effects(Effects::may_fail));

void centroid(Any<"array<T>"> array, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<centroid>("centroid", "The average of some points or colours.")
                     .inputs("array")
                     .among("vec3", "vec2", "vec4", "color")
                     .category("Statistics")
                     .effects(Effects::may_fail));

double median(Any<"array<T>"> array);
MAGNETAR_DECLARE(data_node<median>("median",
                                   "The middle number by size, or the average of the middle two.")
                     .inputs("array")
                     .among("float", "int")
                     .category("Statistics")
                     .effects(Effects::may_fail));

double percentile(Any<"array<T>"> array, double percent);
MAGNETAR_DECLARE(data_node<percentile>(
                     "percentile", "The number that lies so many percent of the way up, by size.")
                     .inputs("array", "percent = 50")
                     .among("float", "int")
                     .category("Statistics")
                     .effects(Effects::may_fail));

double variance(Any<"array<T>"> array, bool is_sample);
MAGNETAR_DECLARE(
    data_node<variance>("variance",
                        "The average squared distance from the mean. A sample divides by n - 1.")
        .inputs("array", "is_sample = false")
        .among("float", "int")
        .category("Statistics")
        .effects(Effects::may_fail));

double standard_deviation(Any<"array<T>"> array, bool is_sample);
MAGNETAR_DECLARE(
    data_node<standard_deviation>("standard_deviation",
                                  "How widely numbers scatter: the square root of their variance.")
        .inputs("array", "is_sample = false")
        .among("float", "int")
        .category("Statistics")
        .effects(Effects::may_fail));

void array_min(Any<"array<T>"> array, Out<std::int64_t> index, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<array_min>("array_min", "The smallest number, and where it first comes.")
                     .inputs("array")
                     .outputs("index")
                     .among("float", "int")
                     .category("Statistics")
                     .effects(Effects::may_fail));

void array_max(Any<"array<T>"> array, Out<std::int64_t> index, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<array_max>("array_max", "The largest number, and where it first comes.")
                     .inputs("array")
                     .outputs("index")
                     .among("float", "int")
                     .category("Statistics")
                     .effects(Effects::may_fail));

void spread(Any<"array<T>"> array, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<spread>("spread",
                                   "The range of some numbers: the largest less the smallest.")
                     .inputs("array")
                     .among("float", "int")
                     .category("Statistics")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
