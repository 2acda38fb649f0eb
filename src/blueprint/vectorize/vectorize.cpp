#include "blueprint/vectorize/vectorize.hpp"

#include <algorithm>

#include "blueprint/vectorize/tick_plan.hpp"

namespace magnetar::vectorize {

FindClass find_among(std::span<const ir::Class> classes) {
  return [classes](const TypeInfo& type) {
    const auto found = std::ranges::find(classes, &type, &ir::Class::type);
    return found != classes.end() ? &*found : nullptr;
  };
}

std::optional<kernels::PlannedTick> plan_class(const TypeInfo& type, const FindClass& find_class) {
  const std::optional<std::size_t> tick = find_tick(type);
  const ir::Class* compiled = tick ? find_class(type) : nullptr;
  if (compiled == nullptr) return std::nullopt;
  Planned plan = plan_tick(*compiled, *tick, find_class);
  if (!plan) return std::nullopt;
  Independence independence = check_independence(*compiled, *tick, *plan, find_class);
  return kernels::PlannedTick{std::move(*plan), std::move(independence)};
}

std::optional<std::string> kernel_source(const TypeInfo& type, const FindClass& find_class) {
  const auto tick = plan_class(type, find_class);
  return tick ? kernels::source_of(tick->plan, tick->independence) : std::nullopt;
}

std::vector<std::string> kernel_sources(std::span<const ir::Class> classes) {
  std::vector<std::string> sources;
  for (const ir::Class& compiled : classes) {
    const auto source = kernel_source(*compiled.type, find_among(classes));
    if (source && !std::ranges::contains(sources, *source)) sources.push_back(*source);
  }
  return sources;
}

void install(runtime::Runtime& runtime, FindClass find_class, kernels::FindCode find_code) {
  kernels::install(runtime, std::bind_back(plan_class, std::move(find_class)),
                   std::move(find_code));
}

}  // namespace magnetar::vectorize
