#pragma once

// What reads a real clock is an execution node, so that its reading stays put.

#include <cstdint>

#include "blueprint/nodes/time/date_time.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

double game_time(const Context& context);
MAGNETAR_DECLARE(
    data_node<game_time>("game_time",
                         "The seconds of game time at this tick, which are alike in every run.")
        .category("Time")
        .effects(Effects::reads_world)
        .steady());

double delta_time(const Context& context);
MAGNETAR_DECLARE(data_node<delta_time>("delta_time", "The length of a tick, in seconds.")
                     .category("Time")
                     .effects(Effects::reads_world)
                     .steady());

DateTime now(Out<double> unix_time);
MAGNETAR_DECLARE(execution_node<now>("now", "Reads the real date and time, in UTC.")
                     .outputs("unix_time")
                     .category("Time")
                     .effects(Effects::writes_world | Effects::may_fail));

double time_until(const DateTime& date_time, Out<bool> is_past, Out<bool> is_future);
MAGNETAR_DECLARE(
    execution_node<time_until>(
        "time_until",
        "The real seconds from now until a moment, which are negative once it is past.")
        .inputs("date_time")
        .outputs("is_past", "is_future")
        .category("Time")
        .effects(Effects::writes_world | Effects::may_fail));

std::int64_t local_utc_offset(const DateTime& date_time);
MAGNETAR_DECLARE(execution_node<local_utc_offset>(
                     "local_utc_offset",
                     "How many seconds this machine's time zone is ahead of UTC at a moment.")
                     .inputs("date_time")
                     .category("Time")
                     .effects(Effects::writes_world | Effects::may_fail));

double stopwatch_start();
MAGNETAR_DECLARE(execution_node<stopwatch_start>(
                     "stopwatch_start", "Reads a real clock that never jumps, for stopwatch_read.")
                     .category("Time")
                     .effects(Effects::writes_world));

double stopwatch_read(double start);
MAGNETAR_DECLARE(execution_node<stopwatch_read>(
                     "stopwatch_read", "The real seconds since stopwatch_start gave this start.")
                     .inputs("start")
                     .category("Time")
                     .effects(Effects::writes_world));

}  // namespace magnetar::nodes
