#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

enum class LogLevel { debug, info, warning, error };
MAGNETAR_DECLARE(enumeration<LogLevel>("LogLevel", "How much a line of the log matters.")
                     .value("Debug", LogLevel::debug)
                     .value("Info", LogLevel::info)
                     .value("Warning", LogLevel::warning)
                     .value("Error", LogLevel::error));

void write_log(const Context& context, Any<"T"> value, LogLevel level);
MAGNETAR_DECLARE(execution_node<write_log>("log", "Writes any value to the log, after its level.")
                     .inputs("value", R"(level = "Info")")
                     .category("Debugging")
                     .effects(Effects::writes_world | Effects::may_fail));

void inspect(const Context& context, Any<"T"> value, std::string_view label, AnyOut<"T"> result);
MAGNETAR_DECLARE(execution_node<inspect>(
                     "inspect", "Writes a value and its type to the log, and passes the value on.")
                     .inputs("value", R"(label = "")")
                     .outputs("result")
                     .category("Debugging")
                     .effects(Effects::writes_world | Effects::may_fail));

void print_if(const Context& context, bool condition, Any<"T"> value);
MAGNETAR_DECLARE(execution_node<print_if>("print_if", "Prints a value if the condition holds.")
                     .inputs("condition", "value")
                     .category("Debugging")
                     .effects(Effects::writes_world | Effects::may_fail));

String type_name_of(Any<"T"> value);
MAGNETAR_DECLARE(data_node<type_name_of>("type_name",
                                         "The name of a value's type, as in array<int>.")
                     .inputs("value")
                     .category("Debugging")
                     .effects(Effects::none));

std::int64_t memory_usage(Out<std::int64_t> peak);
MAGNETAR_DECLARE(
    execution_node<memory_usage>(
        "memory_usage",
        "The bytes of RAM that the game's process holds now, and the most that it has held.")
        .outputs("peak")
        .category("Debugging")
        .effects(Effects::writes_world | Effects::may_fail));

}  // namespace magnetar::nodes
