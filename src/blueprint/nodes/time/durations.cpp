#include "blueprint/nodes/time/durations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "core/number_text.hpp"

namespace magnetar::nodes {
namespace {

constexpr std::int64_t second = 1000;
constexpr std::int64_t minute = 60 * second;
constexpr std::int64_t hour = 60 * minute;
constexpr std::int64_t day = 24 * hour;

double milliseconds_in(TimeUnit unit) {
  switch (unit) {
    case TimeUnit::milliseconds: return 1;
    case TimeUnit::minutes: return minute;
    case TimeUnit::hours: return hour;
    case TimeUnit::days: return day;
    case TimeUnit::weeks: return 7 * day;
    default: return second;
  }
}

// Rounding first keeps sixty ticks that add up to 0.9999999 from showing as no time.
std::int64_t whole_milliseconds(double seconds) {
  constexpr double longest = 9e15;
  if (std::isnan(seconds) || std::abs(seconds) > longest) {
    throw std::out_of_range(
        fmt::format("a duration must be within 9e15 seconds of 0, not {}", number_text(seconds)));
  }
  return std::llround(seconds * second);
}

}  // namespace

// One unit is a whole multiple of the other, so this rounds only once.
double convert_time(double amount, TimeUnit from, TimeUnit to) {
  const double given = milliseconds_in(from);
  const double wanted = milliseconds_in(to);
  return given >= wanted ? amount * (given / wanted) : amount / (wanted / given);
}

double make_duration(double days, double hours, double minutes, double seconds) {
  return ((days * 24 + hours) * 60 + minutes) * 60 + seconds;
}

void break_duration(double duration, Out<std::int64_t> days, Out<std::int64_t> hours,
                    Out<std::int64_t> minutes, Out<std::int64_t> seconds,
                    Out<std::int64_t> milliseconds) {
  const std::int64_t total = whole_milliseconds(duration);
  days = total / day;
  hours = total % day / hour;
  minutes = total % hour / minute;
  seconds = total % minute / second;
  milliseconds = total % second;
}

String format_duration(double seconds, std::int64_t units) {
  if (units < 1) throw std::out_of_range(fmt::format("units must be at least 1, not {}", units));
  const std::int64_t total = whole_milliseconds(seconds);
  if (total == 0) return "0s";
  constexpr std::array<std::pair<std::int64_t, std::string_view>, 5> sizes = {
      {{day, "d"}, {hour, "h"}, {minute, "m"}, {second, "s"}, {1, "ms"}}};
  std::string text;
  std::int64_t rest = std::abs(total);
  for (const auto& [size, symbol] : sizes) {
    if (rest >= size) text += fmt::format("{}{}{}", text.empty() ? "" : " ", rest / size, symbol);
    rest %= size;
    if (!text.empty() && --units == 0) break;
  }
  return std::string_view(total < 0 ? "-" + text : text);
}

String format_timer(double seconds, std::int64_t decimals) {
  if (decimals < 0 || decimals > 3)
    throw std::out_of_range(fmt::format("decimals must be from 0 to 3, not {}", decimals));
  constexpr std::array<std::int64_t, 4> steps = {1000, 100, 10, 1};
  const std::int64_t step = steps[decimals];
  const std::int64_t shown = whole_milliseconds(seconds) / step * step;
  const std::int64_t size = std::abs(shown);
  std::string text = shown < 0 ? "-" : "";
  text += size >= hour ? fmt::format("{}:{:02}", size / hour, size % hour / minute)
                       : fmt::format("{}", size / minute);
  text += fmt::format(":{:02}", size % minute / second);
  if (decimals > 0) text += fmt::format(".{:0{}}", size % second / step, decimals);
  return std::string_view(text);
}

}  // namespace magnetar::nodes
