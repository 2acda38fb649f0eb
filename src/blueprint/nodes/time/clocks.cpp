#include "blueprint/nodes/time/clocks.hpp"

#include <chrono>
#include <ctime>
#include <stdexcept>

#include "blueprint/nodes/time/instant.hpp"
#include "engine/game_world.hpp"

namespace magnetar::nodes {
namespace {

namespace chrono = std::chrono;

using Seconds = chrono::duration<double>;

Instant this_instant() { return chrono::floor<chrono::milliseconds>(chrono::system_clock::now()); }

}  // namespace

// Dividing by the rate is exact at every whole second, as multiplying by delta_time is not.
double game_time(const Context& context) {
  const GameWorld& world = whole(&context.world);
  return static_cast<double>(world.ticks - world.paused_ticks) / world.tick_rate;
}

double delta_time(const Context& context) { return context.world.delta_time(); }

DateTime now(Out<double> unix_time) {
  const Instant instant = this_instant();
  unix_time = Seconds(instant.time_since_epoch()).count();
  return date_time_at(instant);
}

double time_until(const DateTime& date_time, Out<bool> is_past, Out<bool> is_future) {
  const double seconds = Seconds(instant_of(date_time) - this_instant()).count();
  is_past = seconds <= 0;
  is_future = seconds > 0;
  return seconds;
}

// The C library, since std::chrono's time zones pay no heed to TZ.
std::int64_t local_utc_offset(const DateTime& date_time) {
  const std::time_t time =
      chrono::floor<chrono::seconds>(instant_of(date_time)).time_since_epoch().count();
  std::tm local{};
  tzset();
  if (localtime_r(&time, &local) == nullptr)
    throw std::runtime_error("the system has no local time for this moment");
  return local.tm_gmtoff;
}

double stopwatch_start() { return Seconds(chrono::steady_clock::now().time_since_epoch()).count(); }
double stopwatch_read(double start) { return stopwatch_start() - start; }

}  // namespace magnetar::nodes
