#pragma once

#include <cstddef>

#include "magnetar/game.hpp"

namespace magnetar::measure {

// From the text of a class with so many nodes to linked bytecode: the best of several runs.
double compile_milliseconds(std::size_t nodes);

// Calls to `operator new` in a tick of measure/steady, once it has warmed up.
double allocations_per_tick(Backend backend);

// The heap that one more instance of a class takes, beyond its variables.
double instance_overhead_bytes();

}  // namespace magnetar::measure
