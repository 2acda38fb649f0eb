#include "blueprint/nodes/time/instant.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace magnetar::nodes {

namespace chrono = std::chrono;

Instant instant_of(const DateTime& date_time) {
  const auto& [year, month, day, hour, minute, second, millisecond] = date_time;
  if (!date_time_is_valid(date_time)) {
    throw std::out_of_range(
        fmt::format("there is no date and time {:04}-{:02}-{:02} {:02}:{:02}:{:02}.{:03}", year,
                    month, day, hour, minute, second, millisecond));
  }
  const chrono::sys_days date =
      chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(day);
  return date + chrono::hours(hour) + chrono::minutes(minute) + chrono::seconds(second) +
         chrono::milliseconds(millisecond);
}

std::optional<DateTime> try_date_time_at(Instant instant) {
  constexpr chrono::sys_days first = chrono::year(1) / 1 / 1;
  constexpr chrono::sys_days end = chrono::year(10000) / 1 / 1;
  if (instant < first || instant >= end) return std::nullopt;
  const chrono::sys_days midnight = chrono::floor<chrono::days>(instant);
  const chrono::year_month_day date(midnight);
  const chrono::hh_mm_ss time(instant - midnight);
  return DateTime{.year = static_cast<int>(date.year()),
                  .month = static_cast<unsigned>(date.month()),
                  .day = static_cast<unsigned>(date.day()),
                  .hour = time.hours().count(),
                  .minute = time.minutes().count(),
                  .second = time.seconds().count(),
                  .millisecond = time.subseconds().count()};
}

DateTime date_time_at(Instant instant) {
  if (const std::optional<DateTime> date_time = try_date_time_at(instant)) return *date_time;
  throw std::out_of_range("the date would be outside the years 1 to 9999");
}

}  // namespace magnetar::nodes
