#pragma once

// A duration is a float, in seconds.

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

enum class TimeUnit { milliseconds, seconds, minutes, hours, days, weeks };
MAGNETAR_DECLARE(enumeration<TimeUnit>("TimeUnit", "A unit of time that has a fixed length.")
                     .value("Milliseconds", TimeUnit::milliseconds)
                     .value("Seconds", TimeUnit::seconds)
                     .value("Minutes", TimeUnit::minutes)
                     .value("Hours", TimeUnit::hours)
                     .value("Days", TimeUnit::days)
                     .value("Weeks", TimeUnit::weeks));

double convert_time(double amount, TimeUnit from, TimeUnit to);
MAGNETAR_DECLARE(data_node<convert_time>("convert_time", "An amount of time in another unit.")
                     .inputs("amount", R"(from = "Seconds")", R"(to = "Seconds")")
                     .category("Time")
                     .effects(Effects::none));

double make_duration(double days, double hours, double minutes, double seconds);
MAGNETAR_DECLARE(data_node<make_duration>(
                     "make_duration", "The seconds in so many days, hours, minutes and seconds.")
                     .inputs("days = 0", "hours = 0", "minutes = 0", "seconds = 0")
                     .category("Time")
                     .effects(Effects::none));

void break_duration(double duration, Out<std::int64_t> days, Out<std::int64_t> hours,
                    Out<std::int64_t> minutes, Out<std::int64_t> seconds,
                    Out<std::int64_t> milliseconds);
MAGNETAR_DECLARE(
    data_node<break_duration>("break_duration",
                              "The whole parts of a duration in seconds, each with its sign.")
        .inputs("duration")
        .outputs("days", "hours", "minutes", "seconds", "milliseconds")
        .category("Time")
        .effects(Effects::may_fail));

String format_duration(double seconds, std::int64_t units);
MAGNETAR_DECLARE(data_node<format_duration>("format_duration",
                                            "A duration in its largest units, as in 1h 5m.")
                     .inputs("seconds", "units = 2")
                     .category("Time")
                     .effects(Effects::may_fail));

String format_timer(double seconds, std::int64_t decimals);
MAGNETAR_DECLARE(
    data_node<format_timer>("format_timer",
                            "A duration as a stopwatch shows it, as in 1:05.25 or 2:01:05.")
        .inputs("seconds", "decimals = 0")
        .category("Time")
        .effects(Effects::may_fail));

}  // namespace magnetar::nodes
