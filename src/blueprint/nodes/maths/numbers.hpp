#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

void sign(Any<"T"> value, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<sign>("sign", "Gives -1, 0 or 1, for a number or each component.")
                     .inputs("value")
                     .among("float", "int", "vec2", "vec3", "vec4")
                     .category("Maths")
                     .effects(Effects::none));

inline double ceil(double value) { return __builtin_ceil(value); }
MAGNETAR_DECLARE(
    data_node<ceil>("ceil", "Rounds up.").inputs("value").category("Maths").effects(Effects::none));

inline double round(double value) { return __builtin_round(value); }
MAGNETAR_DECLARE(data_node<round>("round",
                                  "Rounds to the nearest whole number, and halves away from 0.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

double round_to(double value, std::int64_t decimals);
MAGNETAR_DECLARE(data_node<round_to>("round_to",
                                     "Rounds to so many decimal places, or with -2 to hundreds.")
                     .inputs("value", "decimals = 2")
                     .category("Maths")
                     .effects(Effects::none));

inline double truncate(double value) { return __builtin_trunc(value); }
MAGNETAR_DECLARE(data_node<truncate>("truncate", "Rounds towards 0.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

double fraction(double value);
MAGNETAR_DECLARE(data_node<fraction>("fraction",
                                     "How far a number is above its floor, so never negative.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

std::int64_t floor_divide(std::int64_t a, std::int64_t b);
MAGNETAR_DECLARE(data_node<floor_divide>(
                     "floor_divide", "Divides ints and rounds down, so that -1 lies in cell -1.")
                     .inputs("a", "b = 1")
                     .category("Maths")
                     .effects(Effects::may_fail));

inline double ratio(double part, double whole) { return whole == 0 ? 0 : part / whole; }
MAGNETAR_DECLARE(data_node<ratio>("ratio", "Divides as floats, and gives 0 if the whole is 0.")
                     .inputs("part", "whole")
                     .category("Maths")
                     .effects(Effects::none));

inline double percentage(double part, double whole) { return ratio(part * 100, whole); }
MAGNETAR_DECLARE(data_node<percentage>(
                     "percentage", "What percentage the part is of the whole, or 0 if that is 0.")
                     .inputs("part", "whole")
                     .category("Maths")
                     .effects(Effects::none));

inline double percent_of(double percent, double whole) { return percent * whole / 100; }
MAGNETAR_DECLARE(data_node<percent_of>("percent_of", "So many percent of the whole.")
                     .inputs("percent", "whole")
                     .category("Maths")
                     .effects(Effects::none));

inline double infinity() { return __builtin_inf(); }
MAGNETAR_DECLARE(data_node<infinity>("infinity", "A float larger than any other.")
                     .category("Maths")
                     .effects(Effects::none));

inline bool is_nan(double value) { return __builtin_isnan(value); }
MAGNETAR_DECLARE(data_node<is_nan>("is_nan", "Whether a float is not a number, as 0.0 / 0.0 is.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

bool is_finite(Any<"T"> value);
MAGNETAR_DECLARE(
    data_node<is_finite>("is_finite",
                         "Whether a float, or every component, is neither infinite nor nan.")
        .inputs("value")
        .among("float", "vec2", "vec3", "vec4", "color", "quat")
        .category("Maths")
        .effects(Effects::none));

}  // namespace magnetar::nodes
