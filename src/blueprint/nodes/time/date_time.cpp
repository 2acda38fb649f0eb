#include "blueprint/nodes/time/date_time.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "blueprint/nodes/time/instant.hpp"

namespace magnetar::nodes {
namespace {

namespace chrono = std::chrono;

constexpr std::int64_t last_year = 9999;

bool is_below(std::int64_t value, std::int64_t end) { return value >= 0 && value < end; }

chrono::sys_days day_of(const DateTime& date_time) {
  return chrono::floor<chrono::days>(instant_of(date_time));
}

}  // namespace

DateTime make_date_time(std::int64_t year, std::int64_t month, std::int64_t day, std::int64_t hour,
                        std::int64_t minute, std::int64_t second, std::int64_t millisecond) {
  return date_time_at(instant_of({year, month, day, hour, minute, second, millisecond}));
}

bool is_date(std::int64_t year, std::int64_t month, std::int64_t day) {
  return year >= 1 && year <= last_year && month >= 1 && month <= 12 && day >= 1 &&
         day <= days_in_month(year, month);
}

bool date_time_is_valid(const DateTime& date_time) {
  return is_date(date_time.year, date_time.month, date_time.day) && is_below(date_time.hour, 24) &&
         is_below(date_time.minute, 60) && is_below(date_time.second, 60) &&
         is_below(date_time.millisecond, 1000);
}

DateTime from_unix_time(double seconds) { return date_time_add({}, seconds, TimeUnit::seconds); }

double to_unix_time(const DateTime& date_time, Out<std::int64_t> milliseconds) {
  milliseconds = instant_of(date_time).time_since_epoch().count();
  return time_between({}, date_time, TimeUnit::seconds);
}

DateTime date_time_add(const DateTime& date_time, double amount, TimeUnit unit) {
  if (std::isnan(amount)) throw std::invalid_argument("the amount of time is nan");
  // Beyond any date, and still far from overflow.
  constexpr double farthest = 1e18;
  const double milliseconds =
      std::clamp(convert_time(amount, unit, TimeUnit::milliseconds), -farthest, farthest);
  return date_time_at(instant_of(date_time) + chrono::milliseconds(std::llround(milliseconds)));
}

DateTime date_time_add_months(const DateTime& date_time, std::int64_t months) {
  DateTime result = date_time_at(instant_of(date_time));
  const std::int64_t before = result.year * 12 + result.month - 1;
  if (months < 12 - before || months >= (last_year + 1) * 12 - before) {
    throw std::out_of_range("the date would be outside the years 1 to 9999");
  }
  result.year = (before + months) / 12;
  result.month = (before + months) % 12 + 1;
  result.day = std::min(result.day, days_in_month(result.year, result.month));
  return result;
}

DateTime date_time_add_years(const DateTime& date_time, std::int64_t years) {
  return date_time_add_months(date_time, std::clamp(years, -last_year, last_year) * 12);
}

double time_between(const DateTime& from, const DateTime& to, TimeUnit unit) {
  const Instant start = instant_of(from);
  return convert_time(static_cast<double>((instant_of(to) - start).count()), TimeUnit::milliseconds,
                      unit);
}

bool date_time_is_before(const DateTime& a, const DateTime& b) {
  return time_between(a, b, TimeUnit::milliseconds) > 0;
}

bool date_time_is_between(const DateTime& date_time, const DateTime& start, const DateTime& end) {
  const bool has_begun = !date_time_is_before(date_time, start);
  return date_time_is_before(date_time, end) && has_begun;
}

DateTime start_of_day(const DateTime& date_time) { return date_time_at(day_of(date_time)); }

Weekday day_of_week(const DateTime& date_time) {
  return static_cast<Weekday>(chrono::weekday(day_of(date_time)).iso_encoding());
}

std::int64_t day_of_year(const DateTime& date_time) {
  const chrono::sys_days day = day_of(date_time);
  return (day - day_of({.year = date_time.year})).count() + 1;
}

// A week belongs to the year of its Thursday.
std::int64_t week_of_year(const DateTime& date_time, Out<std::int64_t> year) {
  const int days_to_thursday =
      static_cast<int>(Weekday::thursday) - static_cast<int>(day_of_week(date_time));
  const DateTime thursday = date_time_add(date_time, days_to_thursday, TimeUnit::days);
  year = thursday.year;
  return (day_of_year(thursday) - 1) / 7 + 1;
}

std::int64_t days_in_month(std::int64_t year, std::int64_t month) {
  if (month < 1 || month > 12)
    throw std::out_of_range(fmt::format("a month is from 1 to 12, not {}", month));
  // The calendar repeats every 400 years, and std::chrono holds a year in 16 bits.
  const auto last =
      chrono::year(static_cast<int>(year % 400)) / static_cast<int>(month) / chrono::last;
  return static_cast<unsigned>(last.day());
}

bool is_leap_year(std::int64_t year) { return days_in_month(year, 2) == 29; }

}  // namespace magnetar::nodes
