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

// Of 100,000 activations that wait, each on an entity of its own.
struct WaitCosts {
  double bytes_each;
  double tick_ratio;  // a tick's time with them, against one without
  double resume_nanoseconds;
};
WaitCosts wait_costs();

// From the files of a scene with so many entities to the end of start-up: the best of several runs.
double scene_milliseconds(std::size_t entities);

// The nanoseconds of a tick in which 100 synced entities move, without and with 100,000 that do
// not.
struct SyncCosts {
  double alone;
  double among_unchanged;
};
SyncCosts sync_costs();

double heap_in_use();

}  // namespace magnetar::measure
