#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "blueprint/ir/ir.hpp"

namespace magnetar::ir {

using Edges = std::vector<Targets>;

// The points that can be reached from point 0, in reverse postorder: each comes before those that
// it leads to, loops aside, and is directly followed by its first successor where that can be.
std::vector<std::uint32_t> forward_order(const Edges& successors);

Edges successors_of(const Function& function);

// Which points lie on every path from point 0 to which.
class Dominance {
 public:
  explicit Dominance(const Edges& successors);

  // Both must be reachable. A point dominates itself.
  [[nodiscard]] bool dominates(std::uint32_t above, std::uint32_t below) const {
    return first_[below] - first_[above] < size_[above];
  }

  std::vector<std::uint32_t> order;  // see forward_order
  Edges predecessors;                // the reachable ones

 private:
  // Where each point's subtree of the dominator tree starts in preorder, and how large it is.
  std::vector<std::uint32_t> first_;
  std::vector<std::uint32_t> size_;
};

}  // namespace magnetar::ir
