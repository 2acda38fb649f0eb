#pragma once

// Runs vectorised ticks, whose plans come from `vectorize`, or from a shipped game's image. A
// kernel stands in front of a back end, which still runs whatever it cannot.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "abi/native_abi.hpp"
#include "blueprint/kernels/tick_plan.hpp"
#include "blueprint/runtime/runtime.hpp"

namespace magnetar::kernels {

// With fewer instances a class is not even looked at, so a small game pays nothing.
inline constexpr std::size_t fewest_instances = 16;

// It is asked at most once for each class.
using FindTick = std::function<std::optional<PlannedTick>(const TypeInfo& type)>;
// What a kernel's source has been compiled to, or null.
using FindCode = std::function<detail::TileCode(std::string_view source)>;

// For a runtime whose classes have their code. With no `find_code`, kernels stay bytecode.
void install(runtime::Runtime& runtime, FindTick find_plan, FindCode find_code);

// Likewise for one version of one class's code, which is not installed yet.
std::shared_ptr<runtime::ClassCode> in_front_of(std::shared_ptr<runtime::ClassCode> scalar,
                                                const TypeInfo& type, runtime::Runtime& runtime,
                                                FindTick find_plan, FindCode find_code);

// The C++ of the kernel that the class will mostly run; see batch/tile_source.hpp.
std::optional<std::string> source_of(const TickPlan& plan, const Independence& independence);

// The index of its `on_tick`.
std::optional<std::size_t> find_tick(const TypeInfo& type);

// Whether the last tick of that code ran as a kernel.
bool has_run_as_kernel(const runtime::ClassCode& code);

// Of all classes, how many times an instance was ticked in each way.
struct Statistics {
  std::uint64_t vectorised = 0;
  std::uint64_t handed_over = 0;
  std::uint64_t in_turn = 0;  // of those that were handed over
};
Statistics statistics_of(const runtime::Runtime& runtime);

}  // namespace magnetar::kernels
