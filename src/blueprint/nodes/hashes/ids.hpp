#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

String new_uuid();
MAGNETAR_DECLARE(execution_node<new_uuid>(
                     "new_uuid",
                     "A version 4 UUID from the system's randomness, so unique across runs.")
                     .category("Hashes")
                     .effects(Effects::writes_world | Effects::may_fail));

String new_time_uuid();
MAGNETAR_DECLARE(
    execution_node<new_time_uuid>(
        "new_time_uuid",
        "A version 7 UUID from the clock and the system's randomness, which sorts by age.")
        .category("Hashes")
        .effects(Effects::writes_world | Effects::may_fail));

String new_short_id(std::int64_t length);
MAGNETAR_DECLARE(execution_node<new_short_id>(
                     "new_short_id",
                     "Digits and capitals that are hard to confuse, from the system's randomness.")
                     .inputs("length = 12")
                     .category("Hashes")
                     .effects(Effects::writes_world | Effects::may_fail));

bool is_uuid(std::string_view text);
MAGNETAR_DECLARE(
    data_node<is_uuid>("is_uuid",
                       "Whether the text is a UUID: hexadecimal digits in groups of 8-4-4-4-12.")
        .inputs("text")
        .category("Hashes")
        .effects(Effects::none));

}  // namespace magnetar::nodes
