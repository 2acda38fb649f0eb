#include <chrono>
#include <cstdlib>
#include <ctime>
#include <optional>
#include <sstream>

#include "blueprint/nodes/failing_lines.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(TimeNodes);

constexpr std::string_view variables = R"(
    "epoch": {"type": "DateTime"},
    "leap": {"type": "DateTime", "default":
        {"year": 2024, "month": 2, "day": 29, "hour": 13, "minute": 5, "second": 9}},
    "wrong": {"type": "DateTime", "default": {"hour": 24}})";

class TimeZone {
 public:
  explicit TimeZone(const char* zone) {
    if (const char* former = std::getenv("TZ")) former_ = former;
    setenv("TZ", zone, 1);
  }
  TimeZone(const TimeZone&) = delete;
  TimeZone& operator=(const TimeZone&) = delete;
  ~TimeZone() {
    former_ ? setenv("TZ", former_->c_str(), 1) : unsetenv("TZ");
    tzset();
  }

 private:
  std::optional<std::string> former_;
};

TEST_P(TimeNodes, FollowTheCalendar) {
  expect_results(
      {
          {"make_date_time(2024, 2, 29, 13, 5, 9) == leap", "true"},
          {"is_date(2000, 2, 29)", "true"},
          {"is_date(1900, 2, 29)", "false"},
          {"is_date(2024, 257, 1)", "false"},
          {"date_time_is_valid(leap)", "true"},
          {"date_time_is_valid(wrong)", "false"},
          {"to_unix_time(leap)", "1709211909"},
          {"to_unix_time(make_date_time(1)).milliseconds", "-62135596800000"},
          {"from_unix_time(1709211909) == leap", "true"},
          {"format_iso_8601(from_unix_time(-0.001))", "1969-12-31T23:59:59.999Z"},
          {"format_iso_8601(from_unix_time(253402300799.999))", "9999-12-31T23:59:59.999Z"},
          {"format_iso_8601(date_time_add(leap, 0.5, TimeUnit.Days))", "2024-03-01T01:05:09Z"},
          {"date_time_add(leap, -10).second", "59"},
          {"format_iso_8601(date_time_add_months(make_date_time(2024, 1, 31), -2))",
           "2023-11-30T00:00:00Z"},
          {"format_iso_8601(date_time_add_years(leap, 1))", "2025-02-28T13:05:09Z"},
          {"time_between(leap, start_of_day(leap))", "-47109"},
          {"time_between(epoch, make_date_time(1970, 1, 15), TimeUnit.Weeks)", "2"},
          {"date_time_is_before(epoch, leap)", "true"},
          {"date_time_is_before(leap, leap)", "false"},
          {"date_time_is_between(epoch, epoch, leap)", "true"},
          {"date_time_is_between(leap, epoch, leap)", "false"},
          {"day_of_week(leap)", "Thursday"},
          {"day_of_week(make_date_time(1969, 12, 28))", "Sunday"},
          {"day_of_year(make_date_time(2024, 12, 31))", "366"},
          {"week_of_year(make_date_time(2021, 1, 3))", "53"},
          {"week_of_year(make_date_time(2021, 1, 3)).year", "2020"},
          {"week_of_year(make_date_time(2024, 12, 30))", "1"},
          {"week_of_year(make_date_time(9999, 12, 31))", "52"},
          {"days_in_month(2023, 2)", "28"},
          {"is_leap_year(2100)", "false"},
          {"is_leap_year(-9223372036854775808)", "true"},
      },
      variables);
}

TEST_P(TimeNodes, WriteAndReadDatesAndDurations) {
  expect_results(
      {
          {"format_iso_8601(leap, -12600)", "2024-02-29T09:35:09-03:30"},
          {"parse_iso_8601('2024-02-29T09:35:09-03:30') == leap", "true"},
          {"parse_iso_8601('20240229T150509+02') == leap", "true"},
          {"parse_iso_8601('2024-02-29 13:05:09') == leap", "true"},
          {"parse_iso_8601('2024-02-29') == start_of_day(leap)", "true"},
          {"parse_iso_8601('2024-02-29T13:05Z').success", "true"},
          {"parse_iso_8601('1985-04-12T23:20:50.52Z').millisecond", "520"},
          {"parse_iso_8601('1985-04-12T23:20:50.999999999Z').millisecond", "999"},
          {"parse_iso_8601('1990-12-31T23:59:60Z').second", "59"},
          {"parse_iso_8601('2023-02-29').success", "false"},
          {"parse_iso_8601('2024-2-9').success", "false"},
          {"parse_iso_8601('2024-02-29T13:05:09Zx').success", "false"},
          {"parse_iso_8601('2024-02-29T13:05+24:00').success", "false"},
          {"parse_iso_8601('0001-01-01T00:00+01:00').success", "false"},
          {"parse_iso_8601('').success", "false"},
          {"format_date_time(leap)", "2024-02-29 13:05:09"},
          {"format_date_time(leap, '%A %-d %B, %-I:%M %p')", "Thursday 29 February, 1:05 PM"},
          {"format_date_time(leap, '%a %b %y %j %f %z 100%%', 43200)",
           "Fri Mar 24 061 000 +12:00 100%"},
          {"format_date_time(epoch, '%I %p, %-m月')", "12 AM, 1月"},
          {"convert_time(1.5, TimeUnit.Hours)", "5400"},
          {"convert_time(9, TimeUnit.Milliseconds)", "0.009"},
          {"convert_time(2, TimeUnit.Minutes, TimeUnit.Milliseconds)", "120000"},
          {"make_duration(1, 2, 3, 4.5)", "93784.5"},
          {"break_duration(93784.5).days", "1"},
          {"break_duration(93784.5).hours", "2"},
          {"break_duration(-93784.5).minutes", "-3"},
          {"break_duration(93784.5).seconds", "4"},
          {"break_duration(93784.5).milliseconds", "500"},
          {"format_duration(0)", "0s"},
          {"format_duration(3930)", "1h 5m"},
          {"format_duration(3630)", "1h"},
          {"format_duration(-93784.5, 9)", "-1d 2h 3m 4s 500ms"},
          {"format_duration(0.25)", "250ms"},
          {"format_timer(65.259, 2)", "1:05.25"},
          {"format_timer(59.9999999)", "1:00"},
          {"format_timer(7265)", "2:01:05"},
          {"format_timer(-0.5)", "0:00"},
          {"format_timer(-0.5, 1)", "-0:00.5"},
      },
      variables);
}

TEST_P(TimeNodes, GameTimeCountsTicks) {
  blueprint("Main", sketch(R"(
    begin_play
    > print game_time()
    > print delta_time() == 1.0 / 60
    end_play
    > print game_time())"));
  EXPECT_TRUE(play("Main.bp.json", 90)) << logged;
  EXPECT_EQ(printed, lines("0 true 1.5"));
}

TEST_P(TimeNodes, ReadTheRealClocks) {
  const TimeZone zone("CET-1CEST,M3.5.0,M10.5.0/3");
  blueprint("Main", sketch(R"(
    begin_play
    > watch: stopwatch_start
    > clock: now
    > lap: stopwatch_read; start < watch
    > print $clock.unix_time
    > print $lap
    > print to_unix_time($clock) == $clock.unix_time
    > past: time_until; date_time = {}
    > print $past.is_past and not $past.is_future and $past <= 0 - $clock.unix_time
    > future: time_until; date_time = {"year": 9999}
    > print $future.is_future and not $future.is_past and $future > 0
    > winter: local_utc_offset; date_time = {"year": 2024, "month": 1}
    > print $winter
    > summer: local_utc_offset; date_time = {"year": 2024, "month": 7}
    > print $summer)"));
  const auto unix_time = [] {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch())
        .count();
  };
  const double start = unix_time();
  ASSERT_TRUE(play()) << logged;
  const double end = unix_time();
  double read = 0;
  double lap = 0;
  std::istringstream(printed) >> read >> lap;
  EXPECT_GE(read, start - 0.001);
  EXPECT_LE(read, end);
  EXPECT_GT(lap, 0);
  EXPECT_LE(lap, end - start);
  EXPECT_THAT(printed, ::testing::EndsWith(lines("true true true 3600 7200")));
}

TEST_P(TimeNodes, SayWhatIsWrongWithTheirInputs) {
  expect_failures(
      *this,
      {
          {"print make_date_time(2023, 2, 29)",
           "there is no date and time 2023-02-29 00:00:00.000"},
          {"print from_unix_time(1e300)", "outside the years 1 to 9999"},
          {"print from_unix_time(0.0 / 0.0)", "the amount of time is nan"},
          {"print date_time_add_months(epoch, 9223372036854775807)", "outside the years"},
          {"print date_time_add_years(epoch, -1970)", "outside the years"},
          {"print days_in_month(2024, 13)", "a month is from 1 to 12, not 13"},
          {"print format_date_time(epoch, '%é')", "a pattern has no code '%é'"},
          {"print format_date_time(epoch, '5%')", "write %% for a percent sign"},
          {"print format_iso_8601(epoch, 86400)", "less than a day"},
          {"print format_duration(1.0 / 0.0)", "within 9e15 seconds of 0, not inf"},
          {"print format_duration(1, 0)", "units must be at least 1"},
          {"print format_timer(1, 4)", "decimals must be from 0 to 3"},
      },
      "var epoch DateTime");
}

}  // namespace
}  // namespace magnetar::testing
