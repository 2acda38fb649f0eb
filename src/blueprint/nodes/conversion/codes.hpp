#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

Array<std::int64_t> string_to_bytes(std::string_view text);
MAGNETAR_DECLARE(data_node<string_to_bytes>("string_to_bytes",
                                            "The text's UTF-8 bytes, each from 0 to 255.")
                     .inputs("text")
                     .category("Conversion")
                     .effects(Effects::none));

String bytes_to_string(const Array<std::int64_t>& bytes, Out<bool> success);
MAGNETAR_DECLARE(data_node<bytes_to_string>(
                     "bytes_to_string", "The text that these bytes spell, if they are valid UTF-8.")
                     .inputs("bytes")
                     .outputs("success")
                     .category("Conversion")
                     .effects(Effects::may_fail));

Array<std::int64_t> string_to_code_points(std::string_view text);
MAGNETAR_DECLARE(data_node<string_to_code_points>("string_to_code_points",
                                                  "The text's Unicode code points.")
                     .inputs("text")
                     .category("Conversion")
                     .effects(Effects::none));

String code_points_to_string(const Array<std::int64_t>& code_points, Out<bool> success);
MAGNETAR_DECLARE(
    data_node<code_points_to_string>("code_points_to_string",
                                     "The text with these Unicode code points, if all are valid.")
        .inputs("code_points")
        .outputs("success")
        .category("Conversion")
        .effects(Effects::may_fail));

}  // namespace magnetar::nodes
