#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

// Each entity draws from a stream of its own, so what one draws never changes another's luck.
// Limits may come in either order.
namespace magnetar::nodes {

// The next 64 bits of the stream. A node that calls this reads and writes self.
std::uint64_t next_random(const Context& context);

void set_random_seed(const Context& context, std::int64_t seed);
MAGNETAR_DECLARE(execution_node<set_random_seed>(
                     "set_random_seed",
                     "Restarts this entity's random numbers. A seed always gives the same ones.")
                     .inputs("seed")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

std::int64_t random_int(const Context& context, std::int64_t min, std::int64_t max);
MAGNETAR_DECLARE(execution_node<random_int>(
                     "random_int",
                     "An int from min to max, both included, each as likely as any other.")
                     .inputs("min = 0", "max = 1")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

double random_float(const Context& context, double min, double max);
MAGNETAR_DECLARE(execution_node<random_float>("random_float",
                                              "A float from min up to max, which it leaves out.")
                     .inputs("min = 0", "max = 1")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self | Effects::may_fail));

bool random_bool(const Context& context, double probability);
MAGNETAR_DECLARE(execution_node<random_bool>(
                     "random_bool", "True with this probability: never at 0, and always at 1.")
                     .inputs("probability = 0.5")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

std::int64_t random_sign(const Context& context);
MAGNETAR_DECLARE(execution_node<random_sign>("random_sign", "Either -1 or 1.")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

double random_angle(const Context& context);
MAGNETAR_DECLARE(execution_node<random_angle>(
                     "random_angle", "An angle anywhere in a whole turn, in radians from 0.")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

double random_normal(const Context& context, double mean, double deviation);
MAGNETAR_DECLARE(execution_node<random_normal>(
                     "random_normal",
                     "A float from a bell curve: two in three are within one deviation.")
                     .inputs("mean", "deviation = 1")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

std::int64_t roll_dice(const Context& context, std::int64_t count, std::int64_t sides);
MAGNETAR_DECLARE(execution_node<roll_dice>("roll_dice",
                                           "The total of some dice, each numbered from 1.")
                     .inputs("count = 1", "sides = 6")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self | Effects::may_fail));

Color random_color(const Context& context, double saturation, double value);
MAGNETAR_DECLARE(execution_node<random_color>("random_color", "A colour of any hue.")
                     .inputs("saturation = 1", "value = 1")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self));

}  // namespace magnetar::nodes
