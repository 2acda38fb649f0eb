#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

// Channels, locks and counters. Each goes by a name throughout the world, and is saved with it.
namespace magnetar::nodes {

enum class Patience : std::uint8_t { then, timed_out };

void channel_send(const Context& context, const String& channel, Any<"T"> value);
MAGNETAR_DECLARE(execution_node<channel_send>("channel_send",
                                              "Adds a value to the end of a channel.")
                     .inputs("channel", "value")
                     .category("Sharing")
                     .effects(Effects::writes_world | Effects::may_fail));

Patience channel_receive(const Context& context, Wait wait, const String& channel, double timeout,
                         AnyOut<"T"> value);
MAGNETAR_DECLARE(
    flow_node<channel_receive>(
        "channel_receive",
        "Takes a channel's oldest value, and waits if it has none. A timeout of 0 is none.")
        .inputs("channel", "timeout")
        .outputs("value")
        .exits("then", "timed_out")
        .category("Sharing")
        .effects(Effects::writes_world | Effects::may_fail));

std::int64_t channel_length(const Context& context, const String& channel);
MAGNETAR_DECLARE(data_node<channel_length>("channel_length", "How many values a channel holds.")
                     .inputs("channel")
                     .category("Sharing")
                     .effects(Effects::reads_world));

void channel_clear(const Context& context, const String& channel);
MAGNETAR_DECLARE(execution_node<channel_clear>("channel_clear", "Drops a channel's values.")
                     .inputs("channel")
                     .category("Sharing")
                     .effects(Effects::writes_world));

Patience lock(const Context& context, Wait wait, const String& name, double timeout);
MAGNETAR_DECLARE(flow_node<lock>("lock",
                                 "Waits its turn for a lock, which it holds until unlock or the "
                                 "activation's end. A timeout of 0 is none.")
                     .inputs("name", "timeout")
                     .exits("then", "timed_out")
                     .category("Sharing")
                     .effects(Effects::writes_world | Effects::may_fail));

void unlock(const Context& context, const String& name);
MAGNETAR_DECLARE(
    execution_node<unlock>("unlock",
                           "Hands a lock on. It is an error if this activation does not hold it.")
        .inputs("name")
        .category("Sharing")
        .effects(Effects::writes_world | Effects::may_fail));

bool is_locked(const Context& context, const String& name);
MAGNETAR_DECLARE(data_node<is_locked>("is_locked", "Whether any activation holds a lock.")
                     .inputs("name")
                     .category("Sharing")
                     .effects(Effects::reads_world));

std::int64_t counter_get(const Context& context, const String& counter);
MAGNETAR_DECLARE(data_node<counter_get>("counter_get", "A counter's value. Each starts at 0.")
                     .inputs("counter")
                     .category("Sharing")
                     .effects(Effects::reads_world));

std::int64_t counter_set(const Context& context, const String& counter, std::int64_t value);
MAGNETAR_DECLARE(execution_node<counter_set>("counter_set",
                                             "Sets a counter, and gives what it was.")
                     .inputs("counter", "value")
                     .outputs("previous")
                     .category("Sharing")
                     .effects(Effects::writes_world));

std::int64_t counter_add(const Context& context, const String& counter, std::int64_t amount);
MAGNETAR_DECLARE(execution_node<counter_add>("counter_add", "Adds to a counter, and gives the sum.")
                     .inputs("counter", "amount = 1")
                     .category("Sharing")
                     .effects(Effects::writes_world));

}  // namespace magnetar::nodes
