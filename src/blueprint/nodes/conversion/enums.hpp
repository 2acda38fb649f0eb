#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

bool parse_enum(std::string_view text, Any<"T"> fallback, bool ignore_case, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<parse_enum>("parse_enum",
                                       "The enum's value that has this name, or the fallback.")
                     .inputs("text", "fallback", "ignore_case = false")
                     .outputs("result", "success")
                     .category("Conversion")
                     .effects(Effects::may_fail));

std::int64_t enum_to_int(Any<"T"> value);
MAGNETAR_DECLARE(data_node<enum_to_int>("enum_to_int", "The number behind an enum's value.")
                     .inputs("value")
                     .category("Conversion")
                     .effects(Effects::may_fail));

bool int_to_enum(std::int64_t number, Any<"T"> fallback, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<int_to_enum>("int_to_enum",
                                        "The enum's value that has this number, or the fallback.")
                     .inputs("number", "fallback")
                     .outputs("result", "success")
                     .category("Conversion")
                     .effects(Effects::may_fail));

void enum_values(AnyOut<"array<T>"> result);
MAGNETAR_DECLARE(data_node<enum_values>("enum_values", "All the values of an enum, in order.")
                     .outputs("result")
                     .category("Conversion")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
