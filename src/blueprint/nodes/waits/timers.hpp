#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

// A timer is the int that `set_timer` gives. One that has ended, or 0, is passed over.
namespace magnetar::nodes {

void cancel_timer(const Context& context, std::int64_t timer);
MAGNETAR_DECLARE(execution_node<cancel_timer>("cancel_timer",
                                              "Ends a timer, so that it fires no more.")
                     .inputs("timer")
                     .category("Waits")
                     .effects(Effects::writes_world));

void pause_timer(const Context& context, std::int64_t timer, bool paused);
MAGNETAR_DECLARE(execution_node<pause_timer>("pause_timer",
                                             "Holds a timer, or lets it go on from where it was.")
                     .inputs("timer", "paused = true")
                     .category("Waits")
                     .effects(Effects::writes_world));

bool is_timer_active(const Context& context, std::int64_t timer);
MAGNETAR_DECLARE(data_node<is_timer_active>("is_timer_active",
                                            "Whether a timer is running or paused.")
                     .inputs("timer")
                     .category("Waits")
                     .effects(Effects::reads_world));

double timer_remaining(const Context& context, std::int64_t timer);
MAGNETAR_DECLARE(data_node<timer_remaining>("timer_remaining",
                                            "The seconds until a timer next fires, or 0.")
                     .inputs("timer")
                     .category("Waits")
                     .effects(Effects::reads_world));

void wait_ticks(const Context& context, Wait wait, std::int64_t ticks);
MAGNETAR_DECLARE(execution_node<wait_ticks>("wait_ticks",
                                            "Waits for so many ticks, and one at least.")
                     .inputs("ticks = 1")
                     .category("Waits")
                     .effects(Effects::reads_world));

}  // namespace magnetar::nodes
