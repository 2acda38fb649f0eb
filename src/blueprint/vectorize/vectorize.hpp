#pragma once

// Vectorised ticks: a class's `on_tick` as one kernel over all its instances. It stands in front of
// either back end, which still runs whatever the kernel cannot. See docs/vectorised-ticks.md.

#include <cstdint>
#include <functional>
#include <string>

#include "blueprint/ir/ir.hpp"
#include "blueprint/runtime/runtime.hpp"

namespace magnetar::vectorize {

// A class's IR, or null. It must stay where it is for as long as the function does.
using FindClass = std::function<const ir::Class*(const TypeInfo& type)>;

// With fewer instances a class is not even looked at, so a small game pays nothing.
inline constexpr std::size_t fewest_instances = 16;

// For a runtime whose classes have their code.
void install(runtime::Runtime& runtime, FindClass find_class);

// Whether the class is vectorised, and what stands in the way. With `lists`, also its kernel.
std::string explain(const ir::Class& compiled, const FindClass& find_class, bool lists);

// Of all classes, how many times an instance was ticked in each way.
struct Statistics {
  std::uint64_t vectorised = 0;
  std::uint64_t handed_over = 0;
  std::uint64_t in_turn = 0;  // of those that were handed over
};
Statistics statistics_of(const runtime::Runtime& runtime);

}  // namespace magnetar::vectorize
