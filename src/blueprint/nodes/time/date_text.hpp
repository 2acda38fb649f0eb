#pragma once

// An offset is in seconds ahead of UTC, as `local_utc_offset` gives it. Names are in English.

#include <cstdint>
#include <string_view>

#include "blueprint/nodes/time/date_time.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

String format_iso_8601(const DateTime& date_time, std::int64_t utc_offset);
MAGNETAR_DECLARE(data_node<format_iso_8601>(
                     "format_iso_8601",
                     "A moment as in 2024-02-29T13:05:09Z, with milliseconds if it has any.")
                     .inputs("date_time", "utc_offset = 0")
                     .category("Time")
                     .effects(Effects::may_fail));

DateTime parse_iso_8601(std::string_view text, Out<bool> success);
MAGNETAR_DECLARE(data_node<parse_iso_8601>(
                     "parse_iso_8601",
                     "Reads a date, or a date and time, which is in UTC unless it has an offset.")
                     .inputs("text")
                     .outputs("success")
                     .category("Time")
                     .effects(Effects::none));

String format_date_time(const DateTime& date_time, std::string_view pattern,
                        std::int64_t utc_offset);
MAGNETAR_DECLARE(
    data_node<format_date_time>("format_date_time",
                                "A moment by a pattern of %Y %y %m %B %b %d %j %A %a %H %I %p %M "
                                "%S %f and %z, where %-d has no leading zero.")
        .inputs("date_time", R"(pattern = "%Y-%m-%d %H:%M:%S")", "utc_offset = 0")
        .category("Time")
        .effects(Effects::may_fail));

}  // namespace magnetar::nodes
