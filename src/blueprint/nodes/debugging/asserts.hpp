#pragma once

// One that fails is a run-time error, which names the node and ends the activation.

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

void assert_true(bool condition, std::string_view message);
MAGNETAR_DECLARE(execution_node<assert_true>("assert", "Gives an error unless the condition holds.")
                     .inputs("condition", R"(message = "")")
                     .category("Debugging")
                     .effects(Effects::may_fail));

void assert_false(bool condition, std::string_view message);
MAGNETAR_DECLARE(execution_node<assert_false>("assert_false",
                                              "Gives an error if the condition holds.")
                     .inputs("condition", R"(message = "")")
                     .category("Debugging")
                     .effects(Effects::may_fail));

void assert_equal(Any<"T"> actual, Any<"T"> expected, std::string_view message);
MAGNETAR_DECLARE(execution_node<assert_equal>("assert_equal",
                                              "Gives an error unless two values are equal.")
                     .inputs("actual", "expected", R"(message = "")")
                     .category("Debugging")
                     .effects(Effects::may_fail));

void assert_not_equal(Any<"T"> actual, Any<"T"> unwanted, std::string_view message);
MAGNETAR_DECLARE(execution_node<assert_not_equal>("assert_not_equal",
                                                  "Gives an error if two values are equal.")
                     .inputs("actual", "unwanted", R"(message = "")")
                     .category("Debugging")
                     .effects(Effects::may_fail));

void assert_near(Any<"T"> actual, Any<"T"> expected, double tolerance, std::string_view message);
MAGNETAR_DECLARE(
    execution_node<assert_near>(
        "assert_near",
        "Gives an error unless two numbers, or each pair of components, are within the tolerance.")
        .inputs("actual", "expected", "tolerance = 0.0001", R"(message = "")")
        .among("float", "vec2", "vec3", "vec4", "quat", "color")
        .category("Debugging")
        .effects(Effects::may_fail));

void assert_less(Any<"T"> actual, Any<"T"> limit, std::string_view message);
MAGNETAR_DECLARE(execution_node<assert_less>(
                     "assert_less", "Gives an error unless a number is less than the limit.")
                     .inputs("actual", "limit", R"(message = "")")
                     .among("int", "float")
                     .category("Debugging")
                     .effects(Effects::may_fail));

void assert_greater(Any<"T"> actual, Any<"T"> limit, std::string_view message);
MAGNETAR_DECLARE(execution_node<assert_greater>(
                     "assert_greater", "Gives an error unless a number is greater than the limit.")
                     .inputs("actual", "limit", R"(message = "")")
                     .among("int", "float")
                     .category("Debugging")
                     .effects(Effects::may_fail));

void assert_in_range(Any<"T"> actual, Any<"T"> min, Any<"T"> max, std::string_view message);
MAGNETAR_DECLARE(execution_node<assert_in_range>(
                     "assert_in_range",
                     "Gives an error unless a number is from min to max, both included.")
                     .inputs("actual", "min", "max", R"(message = "")")
                     .among("int", "float")
                     .category("Debugging")
                     .effects(Effects::may_fail));

void fail_with(std::string_view message);
MAGNETAR_DECLARE(execution_node<fail_with>("fail", "Gives an error with this message.")
                     .inputs(R"(message = "")")
                     .category("Debugging")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
