#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

void print(const Context& context, Any<"T"> value);
MAGNETAR_DECLARE(execution_node<print>("print", "Writes any value as a line of output.")
                     .inputs("value")
                     .category("Game")
                     .effects(Effects::outside | Effects::may_fail));

std::int64_t tick_count(const Context& context);
MAGNETAR_DECLARE(data_node<tick_count>("tick_count", "How many ticks have begun: 0 at start-up.")
                     .category("Game")
                     .effects(Effects::reads_world)
                     .steady());

void quit(const Context& context);
MAGNETAR_DECLARE(execution_node<quit>("quit", "Ends the game after this tick.")
                     .category("Game")
                     .effects(Effects::writes_world));

}  // namespace magnetar::nodes
