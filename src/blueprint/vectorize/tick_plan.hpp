#pragma once

// The proof that a tick can run as a kernel is the making of that kernel.

#include <expected>
#include <vector>

#include "blueprint/kernels/tick_plan.hpp"
#include "blueprint/vectorize/vectorize.hpp"

namespace magnetar::vectorize {

using kernels::find_tick;
using kernels::Independence;
using kernels::Lookup;
using kernels::Obstacle;
using kernels::TickPlan;

// Or else the obstacles, one of which every path meets.
using Planned = std::expected<TickPlan, std::vector<Obstacle>>;
Planned plan_tick(const ir::Class& compiled, std::size_t function, const FindClass& find_class);

Independence check_independence(const ir::Class& compiled, std::size_t function,
                                const TickPlan& plan, const FindClass& find_class);

Location location_of(const ir::Class& compiled, std::uint32_t site);
inline bool are_related(const TypeInfo& a, const TypeInfo& b) { return a.is_a(b) || b.is_a(a); }

}  // namespace magnetar::vectorize
