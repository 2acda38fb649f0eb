#pragma once

// Plans vectorised ticks: a class's `on_tick` as one kernel over all its instances, for `kernels`
// to run. See docs/vectorised-ticks.md.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "blueprint/ir/ir.hpp"
#include "blueprint/kernels/kernels.hpp"

namespace magnetar::vectorize {

// A class's IR, or null. It must stay where it is for as long as the function does.
using FindClass = std::function<const ir::Class*(const TypeInfo& type)>;

using kernels::fewest_instances;
using kernels::Statistics;
using kernels::statistics_of;

// Nothing if it has no `on_tick` that can be a kernel. The plan refers to the IR's constants.
std::optional<kernels::PlannedTick> plan_class(const TypeInfo& type, const FindClass& find_class);

// The C++ of a class's kernel, if it has one.
std::optional<std::string> kernel_source(const TypeInfo& type, const FindClass& find_class);
// The C++ of the classes' kernels, for a native build; see batch/tile_source.hpp.
std::vector<std::string> kernel_sources(std::span<const ir::Class> classes);

// Installs kernels that are planned when they are first needed.
void install(runtime::Runtime& runtime, FindClass find_class, kernels::FindCode find_code);

FindClass find_among(std::span<const ir::Class> classes);

// Whether the class is vectorised, and what stands in the way. With `lists`, also its kernel.
std::string explain(const ir::Class& compiled, const FindClass& find_class, bool lists);

}  // namespace magnetar::vectorize
