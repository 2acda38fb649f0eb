#pragma once

// Vectorised ticks: a class's `on_tick` as one kernel over all its instances. It stands in front of
// either back end, which still runs whatever the kernel cannot. See docs/vectorised-ticks.md.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "blueprint/ir/ir.hpp"
#include "blueprint/runtime/runtime.hpp"
#include "magnetar/detail/native_abi.hpp"

namespace magnetar::vectorize {

// A class's IR, or null. It must stay where it is for as long as the function does.
using FindClass = std::function<const ir::Class*(const TypeInfo& type)>;

// With fewer instances a class is not even looked at, so a small game pays nothing.
inline constexpr std::size_t fewest_instances = 16;

// The C++ of the classes' kernels, for a native build; see batch/tile_source.hpp.
std::vector<std::string> kernel_sources(std::span<const ir::Class> classes);
// What such a source has been compiled to, or null.
using FindCode = std::function<detail::TileCode(std::string_view source)>;

// For a runtime whose classes have their code. With no `find_code`, kernels stay bytecode.
void install(runtime::Runtime& runtime, FindClass find_class, FindCode find_code);

FindClass find_among(std::span<const ir::Class> classes);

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
