#include "blueprint/ir/dominance.hpp"

#include <algorithm>
#include <ranges>

namespace magnetar::ir {

std::vector<std::uint32_t> forward_order(const Edges& successors) {
  std::vector<std::uint32_t> order;
  std::vector<bool> seen(successors.size());
  std::vector<std::pair<std::uint32_t, std::size_t>> path{{0, successors[0].size()}};
  seen[0] = true;
  while (!path.empty()) {
    auto& [point, left] = path.back();
    if (left == 0) {
      order.push_back(point);
      path.pop_back();
    } else if (const std::uint32_t next = successors[point][--left]; !seen[next]) {
      seen[next] = true;
      path.emplace_back(next, successors[next].size());
    }
  }
  std::ranges::reverse(order);
  return order;
}

Edges successors_of(const Function& function) {
  Edges successors(function.blocks.size());
  for (std::size_t i = 0; i < successors.size(); ++i) {
    if (!function.blocks[i].code.empty()) successors[i] = function.blocks[i].code.back().targets;
  }
  return successors;
}

// The iterative method of Cooper, Harvey and Kennedy (2001), on positions in the forward order.
Dominance::Dominance(const Edges& successors)
    : order(forward_order(successors)),
      predecessors(successors.size()),
      first_(successors.size()),
      size_(successors.size(), 1) {
  constexpr std::uint32_t unknown = UINT32_MAX;
  std::vector<std::uint32_t> position(successors.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    position[order[i]] = i;
    for (const std::uint32_t next : successors[order[i]]) predecessors[next].push_back(order[i]);
  }

  std::vector<std::uint32_t> parent(order.size(), unknown);
  parent[0] = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (std::uint32_t i = 1; i < order.size(); ++i) {
      std::uint32_t meeting = unknown;
      // Latest first, so that a long run of branches to one block is climbed only once.
      for (const std::uint32_t before : predecessors[order[i]] | std::views::reverse) {
        std::uint32_t other = position[before];
        if (parent[other] == unknown) continue;
        if (meeting == unknown) meeting = other;
        while (meeting != other) {
          std::uint32_t& lower = meeting > other ? meeting : other;
          lower = parent[lower];
        }
      }
      changed = changed || parent[i] != meeting;
      parent[i] = meeting;
    }
  }

  for (std::size_t i = order.size(); i-- > 1;) size_[order[parent[i]]] += size_[order[i]];
  std::vector<std::uint32_t> next_free(order.size(), 1);
  for (std::size_t i = 1; i < order.size(); ++i) {
    first_[order[i]] = next_free[parent[i]];
    next_free[parent[i]] += size_[order[i]];
    next_free[i] = first_[order[i]] + 1;
  }
}

}  // namespace magnetar::ir
