#pragma once

#include <chrono>
#include <optional>

#include "blueprint/nodes/time/date_time.hpp"

namespace magnetar::nodes {

using Instant = std::chrono::sys_time<std::chrono::milliseconds>;

// Throws if the calendar or the clock has no such moment.
Instant instant_of(const DateTime& date_time);

// Nothing outside the years 1 to 9999.
std::optional<DateTime> try_date_time_at(Instant instant);
// Throws outside those years.
DateTime date_time_at(Instant instant);

}  // namespace magnetar::nodes
