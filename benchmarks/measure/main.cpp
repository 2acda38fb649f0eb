// Prints, as JSON, the figures that cannot be taken from outside the process.

#include <fmt/format.h>

#include "measure.hpp"

int main() {
  using namespace magnetar;
  using namespace magnetar::measure;
  fmt::println(R"({{"compile_300_ms": {}, "compile_3000_ms": {}, "compile_30000_ms": {},)",
               compile_milliseconds(300), compile_milliseconds(3000), compile_milliseconds(30000));
  fmt::println(R"( "allocations_per_tick_vm": {}, "allocations_per_tick_native": {},)",
               allocations_per_tick(Backend::vm), allocations_per_tick(Backend::native));
  const WaitCosts waits = wait_costs();
  fmt::println(R"( "wait_bytes": {}, "wait_tick_ratio": {}, "resume_ns": {},)", waits.bytes_each,
               waits.tick_ratio, waits.resume_nanoseconds);
  const SyncCosts sync = sync_costs();
  fmt::println(R"( "sync_alone_ns": {}, "sync_among_unchanged_ns": {},)", sync.alone,
               sync.among_unchanged);
  fmt::println(R"( "scene_10000_ms": {}, "scene_100000_ms": {},)", scene_milliseconds(10'000),
               scene_milliseconds(100'000));
  fmt::println(R"( "instance_overhead_bytes": {}}})", instance_overhead_bytes());
}
