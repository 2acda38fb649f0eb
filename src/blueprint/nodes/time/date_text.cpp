#include "blueprint/nodes/time/date_text.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>

#include "blueprint/nodes/text/text_builder.hpp"
#include "blueprint/nodes/text/unicode.hpp"
#include "blueprint/nodes/time/instant.hpp"
#include "core/ascii.hpp"

namespace magnetar::nodes {
namespace {

namespace chrono = std::chrono;

constexpr std::array<std::string_view, 12> month_names = {
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
constexpr std::array<std::string_view, 7> day_names = {
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};

// ISO 8601 has no seconds in an offset, so they must not move the time either.
chrono::minutes checked_offset(std::int64_t seconds) {
  constexpr std::int64_t day = 86'400;
  if (seconds <= -day || seconds >= day) {
    throw std::out_of_range(
        fmt::format("an offset from UTC must be less than a day, not {} seconds", seconds));
  }
  return chrono::minutes(seconds / 60);
}

std::string field_text(std::string_view code, const DateTime& time, chrono::minutes offset,
                       bool padded) {
  const auto number = [&](std::int64_t value, int digits) {
    return fmt::format("{:0{}}", value, padded ? digits : 1);
  };
  const std::string_view month = month_names[time.month - 1];
  const auto day = [&] { return day_names[static_cast<std::size_t>(day_of_week(time)) - 1]; };
  const std::int64_t minutes = std::abs(offset.count());
  switch (code.size() == 1 ? code[0] : '\0') {
    case 'Y': return number(time.year, 4);
    case 'y': return number(time.year % 100, 2);
    case 'm': return number(time.month, 2);
    case 'B': return std::string(month);
    case 'b': return std::string(month.substr(0, 3));
    case 'd': return number(time.day, 2);
    case 'j': return number(day_of_year(time), 3);
    case 'A': return std::string(day());
    case 'a': return std::string(day().substr(0, 3));
    case 'H': return number(time.hour, 2);
    case 'I': return number((time.hour + 11) % 12 + 1, 2);
    case 'p': return time.hour < 12 ? "AM" : "PM";
    case 'M': return number(time.minute, 2);
    case 'S': return number(time.second, 2);
    case 'f': return number(time.millisecond, 3);
    case 'z':
      return fmt::format("{}{:02}:{:02}", offset.count() < 0 ? '-' : '+', minutes / 60,
                         minutes % 60);
    case '%': return "%";
    default:
      throw std::invalid_argument(
          fmt::format("a pattern has no code '%{}': write %% for a percent sign", code));
  }
}

// Reads the calendar dates of ISO 8601, with or without their dashes and colons.
class IsoReader {
 public:
  explicit IsoReader(std::string_view text) : rest_(text) {}

  std::optional<DateTime> read() {
    DateTime time{.year = digits(4)};
    const bool dashed = take("-");
    time.month = digits(2);
    if (take("-") != dashed) return std::nullopt;
    time.day = digits(2);
    chrono::minutes offset{};
    if (take("Tt ")) {
      read_time(time);
      offset = read_offset();
    }
    if (failed_ || !rest_.empty() || !date_time_is_valid(time)) return std::nullopt;
    return try_date_time_at(instant_of(time) - offset);
  }

 private:
  bool take(std::string_view choices) {
    if (rest_.empty() || !choices.contains(rest_[0])) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[nodiscard]] bool at_digit() const { return !rest_.empty() && ascii::is_digit(rest_[0]); }

  std::int64_t digits(int count) {
    std::int64_t number = 0;
    for (; count > 0 && at_digit(); --count) {
      number = number * 10 + (rest_[0] - '0');
      rest_.remove_prefix(1);
    }
    if (count > 0) failed_ = true;
    return number;
  }

  void read_time(DateTime& time) {
    time.hour = digits(2);
    const bool has_colons = take(":");
    time.minute = digits(2);
    if (!(has_colons ? take(":") : at_digit())) return;
    time.second = digits(2);
    if (time.second == 60) time.second = 59;  // Unix time has no leap seconds
    if (!take(".,")) return;
    time.millisecond = digits(1) * 100;
    for (std::int64_t worth = 10; at_digit(); worth /= 10) time.millisecond += digits(1) * worth;
  }

  chrono::minutes read_offset() {
    const bool is_behind = rest_.starts_with('-');
    if (take("Zz") || !take("+-")) return {};
    const std::int64_t hours = digits(2);
    const std::int64_t minutes = take(":") || at_digit() ? digits(2) : 0;
    if (hours > 23 || minutes > 59) failed_ = true;
    return chrono::minutes((hours * 60 + minutes) * (is_behind ? -1 : 1));
  }

  std::string_view rest_;
  bool failed_ = false;
};

}  // namespace

String format_iso_8601(const DateTime& date_time, std::int64_t utc_offset) {
  const std::string pattern =
      fmt::format("%Y-%m-%dT%H:%M:%S{}{}", date_time.millisecond != 0 ? ".%f" : "",
                  utc_offset != 0 ? "%z" : "Z");
  return format_date_time(date_time, pattern, utc_offset);
}

DateTime parse_iso_8601(std::string_view text, Out<bool> success) {
  const std::optional<DateTime> date_time = IsoReader(unicode::trim(text)).read();
  success = date_time.has_value();
  return date_time.value_or(DateTime());
}

String format_date_time(const DateTime& date_time, std::string_view pattern,
                        std::int64_t utc_offset) {
  const chrono::minutes offset = checked_offset(utc_offset);
  const DateTime local = date_time_at(instant_of(date_time) + offset);
  TextBuilder result;
  while (pattern.contains('%')) {
    result.add(ascii::take_until(pattern, '%'));
    const bool padded = !ascii::take(pattern, "-");
    const std::string_view whole = pattern;
    if (!pattern.empty()) unicode::take_code(pattern);
    result.add(field_text(whole.substr(0, whole.size() - pattern.size()), local, offset, padded));
  }
  result.add(pattern);
  return result.finish();
}

}  // namespace magnetar::nodes
