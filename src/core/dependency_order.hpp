#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace magnetar {

struct DependencyOrder {
  // Every item, each after those it needs, except within a cycle.
  std::vector<std::uint32_t> order;
  // Each group of items that need one another (or one that needs itself), in ascending order.
  std::vector<std::vector<std::uint32_t>> cycles;
};

// `needs[i]` lists the items that item i needs. Takes linear time, and no stack.
DependencyOrder order_by_dependencies(std::span<const std::vector<std::uint32_t>> needs);

}  // namespace magnetar
