#pragma once

// Halves round away from zero, going by the digits that `to_string` shows: 1.005 becomes 1.01.

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

String format_int(std::int64_t value, std::int64_t min_digits, std::string_view group_separator);
MAGNETAR_DECLARE(
    data_node<format_int>("format_int",
                          "An int with leading zeros or grouped thousands, as in 007 or 1,234.")
        .inputs("value", "min_digits = 1", R"(group_separator = "")")
        .category("Text")
        .effects(Effects::may_fail));

String format_float(double value, std::int64_t decimals, bool trim_zeros,
                    std::string_view group_separator, std::string_view decimal_point);
MAGNETAR_DECLARE(data_node<format_float>("format_float",
                                         "A number rounded to so many decimals, as in 1,234.50.")
                     .inputs("value", "decimals = 2", "trim_zeros = false",
                             R"(group_separator = "")", R"(decimal_point = ".")")
                     .category("Text")
                     .effects(Effects::may_fail));

String format_percent(double share, std::int64_t decimals);
MAGNETAR_DECLARE(data_node<format_percent>("format_percent",
                                           "A share as a percentage, so that 0.25 is 25%.")
                     .inputs("share", "decimals = 0")
                     .category("Text")
                     .effects(Effects::may_fail));

String format_compact(double value, std::int64_t decimals);
MAGNETAR_DECLARE(data_node<format_compact>("format_compact",
                                           "A large number in short, as in 1.2K, 3M, 4.5B or 6T.")
                     .inputs("value", "decimals = 1")
                     .category("Text")
                     .effects(Effects::may_fail));

String format_byte_count(std::int64_t bytes);
MAGNETAR_DECLARE(data_node<format_byte_count>("format_byte_count",
                                              "A size in bytes for people to read, as in 1.5 MiB.")
                     .inputs("bytes")
                     .category("Text")
                     .effects(Effects::none));

String format_in_base(std::int64_t value, std::int64_t base, std::int64_t min_digits);
MAGNETAR_DECLARE(data_node<format_in_base>(
                     "format_in_base", "An int in a base from 2 to 36, with lower-case letters.")
                     .inputs("value", "base = 16", "min_digits = 1")
                     .category("Text")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
