#pragma once

#include <cstdint>

#include "blueprint/nodes/time/durations.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

struct DateTime {
  std::int64_t year = 1970;
  std::int64_t month = 1;
  std::int64_t day = 1;
  std::int64_t hour = 0;
  std::int64_t minute = 0;
  std::int64_t second = 0;
  std::int64_t millisecond = 0;
};
MAGNETAR_DECLARE(structure<DateTime>("DateTime", "A moment in UTC, by the Gregorian calendar.")
                     .field<&DateTime::year>("year", "From 1 to 9999.")
                     .field<&DateTime::month>("month", "From 1 to 12.")
                     .field<&DateTime::day>("day", "From 1 to 31.")
                     .field<&DateTime::hour>("hour", "From 0 to 23.")
                     .field<&DateTime::minute>("minute", "From 0 to 59.")
                     .field<&DateTime::second>("second", "From 0 to 59.")
                     .field<&DateTime::millisecond>("millisecond", "From 0 to 999."));

enum class Weekday { monday = 1, tuesday, wednesday, thursday, friday, saturday, sunday };
MAGNETAR_DECLARE(enumeration<Weekday>("Weekday", "A day of the week.")
                     .value("Monday", Weekday::monday)
                     .value("Tuesday", Weekday::tuesday)
                     .value("Wednesday", Weekday::wednesday)
                     .value("Thursday", Weekday::thursday)
                     .value("Friday", Weekday::friday)
                     .value("Saturday", Weekday::saturday)
                     .value("Sunday", Weekday::sunday));

DateTime make_date_time(std::int64_t year, std::int64_t month, std::int64_t day, std::int64_t hour,
                        std::int64_t minute, std::int64_t second, std::int64_t millisecond);
MAGNETAR_DECLARE(
    data_node<make_date_time>("make_date_time",
                              "A moment in UTC from its parts, which must be in the calendar.")
        .inputs("year = 1970", "month = 1", "day = 1", "hour = 0", "minute = 0", "second = 0",
                "millisecond = 0")
        .category("Time")
        .effects(Effects::may_fail));

bool is_date(std::int64_t year, std::int64_t month, std::int64_t day);
MAGNETAR_DECLARE(data_node<is_date>("is_date",
                                    "Whether the calendar has this day, in the years 1 to 9999.")
                     .inputs("year", "month", "day")
                     .category("Time")
                     .effects(Effects::none));

bool date_time_is_valid(const DateTime& date_time);
MAGNETAR_DECLARE(
    data_node<date_time_is_valid>("date_time_is_valid",
                                  "Whether the calendar has this day, and the clock this time.")
        .inputs("date_time")
        .category("Time")
        .effects(Effects::none));

DateTime from_unix_time(double seconds);
MAGNETAR_DECLARE(
    data_node<from_unix_time>(
        "from_unix_time",
        "The moment so many seconds after the start of 1970, to the nearest millisecond.")
        .inputs("seconds")
        .category("Time")
        .effects(Effects::may_fail));

double to_unix_time(const DateTime& date_time, Out<std::int64_t> milliseconds);
MAGNETAR_DECLARE(data_node<to_unix_time>("to_unix_time",
                                         "The seconds from the start of 1970 to this moment.")
                     .inputs("date_time")
                     .outputs("milliseconds")
                     .category("Time")
                     .effects(Effects::may_fail));

DateTime date_time_add(const DateTime& date_time, double amount, TimeUnit unit);
MAGNETAR_DECLARE(
    data_node<date_time_add>("date_time_add",
                             "The moment so much later, or earlier if the amount is negative.")
        .inputs("date_time", "amount", R"(unit = "Seconds")")
        .category("Time")
        .effects(Effects::may_fail));

DateTime date_time_add_months(const DateTime& date_time, std::int64_t months);
MAGNETAR_DECLARE(data_node<date_time_add_months>(
                     "date_time_add_months",
                     "The same day so many months later, or the last day of a shorter month.")
                     .inputs("date_time", "months")
                     .category("Time")
                     .effects(Effects::may_fail));

DateTime date_time_add_years(const DateTime& date_time, std::int64_t years);
MAGNETAR_DECLARE(data_node<date_time_add_years>(
                     "date_time_add_years",
                     "The same day so many years later, with 28 February for a missing leap day.")
                     .inputs("date_time", "years")
                     .category("Time")
                     .effects(Effects::may_fail));

double time_between(const DateTime& from, const DateTime& to, TimeUnit unit);
MAGNETAR_DECLARE(data_node<time_between>(
                     "time_between",
                     "The time from one moment to another, which is negative if that is earlier.")
                     .inputs("from", "to", R"(unit = "Seconds")")
                     .category("Time")
                     .effects(Effects::may_fail));

bool date_time_is_before(const DateTime& a, const DateTime& b);
MAGNETAR_DECLARE(data_node<date_time_is_before>("date_time_is_before",
                                                "Whether a is earlier than b.")
                     .inputs("a", "b")
                     .category("Time")
                     .effects(Effects::may_fail));

bool date_time_is_between(const DateTime& date_time, const DateTime& start, const DateTime& end);
MAGNETAR_DECLARE(data_node<date_time_is_between>(
                     "date_time_is_between",
                     "Whether a moment is at or after the start, and before the end.")
                     .inputs("date_time", "start", "end")
                     .category("Time")
                     .effects(Effects::may_fail));

DateTime start_of_day(const DateTime& date_time);
MAGNETAR_DECLARE(data_node<start_of_day>("start_of_day", "The midnight at which this day began.")
                     .inputs("date_time")
                     .category("Time")
                     .effects(Effects::may_fail));

Weekday day_of_week(const DateTime& date_time);
MAGNETAR_DECLARE(data_node<day_of_week>("day_of_week", "The day of the week.")
                     .inputs("date_time")
                     .category("Time")
                     .effects(Effects::may_fail));

std::int64_t day_of_year(const DateTime& date_time);
MAGNETAR_DECLARE(data_node<day_of_year>("day_of_year", "The day's number in its year, from 1.")
                     .inputs("date_time")
                     .category("Time")
                     .effects(Effects::may_fail));

std::int64_t week_of_year(const DateTime& date_time, Out<std::int64_t> year);
MAGNETAR_DECLARE(data_node<week_of_year>(
                     "week_of_year",
                     "The ISO 8601 week, which starts on Monday, and the year that it belongs to.")
                     .inputs("date_time")
                     .outputs("year")
                     .category("Time")
                     .effects(Effects::may_fail));

std::int64_t days_in_month(std::int64_t year, std::int64_t month);
MAGNETAR_DECLARE(data_node<days_in_month>("days_in_month", "How many days a month has.")
                     .inputs("year", "month")
                     .category("Time")
                     .effects(Effects::may_fail));

bool is_leap_year(std::int64_t year);
MAGNETAR_DECLARE(data_node<is_leap_year>("is_leap_year", "Whether the year has a 29 February.")
                     .inputs("year")
                     .category("Time")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
