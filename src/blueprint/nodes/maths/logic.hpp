#pragma once

#include "magnetar/node.hpp"

namespace magnetar::nodes {

inline bool exclusive_or(bool a, bool b) { return a != b; }
MAGNETAR_DECLARE(data_node<exclusive_or>("xor", "Whether just one of the two holds.")
                     .inputs("a", "b")
                     .category("Logic")
                     .effects(Effects::none));

bool all_true(const Array<bool>& array);
MAGNETAR_DECLARE(data_node<all_true>("all_true",
                                     "Whether every one holds, as it does if there are none.")
                     .inputs("array")
                     .category("Logic")
                     .effects(Effects::none));

bool any_true(const Array<bool>& array);
MAGNETAR_DECLARE(data_node<any_true>("any_true", "Whether at least one holds.")
                     .inputs("array")
                     .category("Logic")
                     .effects(Effects::none));

bool is_between(Any<"T"> value, Any<"T"> min, Any<"T"> max, bool includes_min, bool includes_max);
MAGNETAR_DECLARE(data_node<is_between>("is_between",
                                       "Whether a number lies between two limits, in either order.")
                     .inputs("value", "min = 0", "max = 1", "includes_min = true",
                             "includes_max = true")
                     .among("float", "int")
                     .category("Logic")
                     .effects(Effects::none));

bool nearly_equal(Any<"T"> a, Any<"T"> b, double tolerance);
MAGNETAR_DECLARE(data_node<nearly_equal>(
                     "nearly_equal",
                     "Whether no component differs by more than this, nor rotation in radians.")
                     .inputs("a", "b", "tolerance = 0.0001")
                     .among("float", "vec2", "vec3", "vec4", "color", "quat", "transform")
                     .category("Logic")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
