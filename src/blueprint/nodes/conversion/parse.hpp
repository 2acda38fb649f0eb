#pragma once

// These read the whole text, apart from white space around it, or fail and give the default.

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

std::int64_t parse_int(std::string_view text, std::int64_t base, Out<bool> success);
MAGNETAR_DECLARE(data_node<parse_int>(
                     "parse_int", "Reads a whole number that fits an int, in a base from 2 to 36.")
                     .inputs("text", "base = 10")
                     .outputs("success")
                     .category("Conversion")
                     .effects(Effects::may_fail));

double parse_float(std::string_view text, Out<bool> success);
MAGNETAR_DECLARE(data_node<parse_float>("parse_float",
                                        "Reads a finite number, such as -1.5 or 2e3.")
                     .inputs("text")
                     .outputs("success")
                     .category("Conversion")
                     .effects(Effects::none));

bool parse_bool(std::string_view text, Out<bool> success);
MAGNETAR_DECLARE(data_node<parse_bool>(
                     "parse_bool", "Reads true, yes, on or 1, or false, no, off or 0, in any case.")
                     .inputs("text")
                     .outputs("success")
                     .category("Conversion")
                     .effects(Effects::none));

bool parse_vector(std::string_view text, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<parse_vector>(
                     "parse_vector",
                     "Reads a vector's components, as in (1, 2, 3), with or without brackets.")
                     .inputs("text")
                     .outputs("result", "success")
                     .among("vec3", "vec2", "vec4", "quat", "color")
                     .category("Conversion")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
