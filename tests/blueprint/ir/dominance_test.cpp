#include "blueprint/ir/dominance.hpp"

#include <gtest/gtest.h>

#include "support/seeded.hpp"

namespace magnetar::ir {
namespace {

std::vector<bool> reached_without(const Edges& edges, std::uint32_t barred) {
  std::vector<bool> reached(edges.size());
  for (std::vector<std::uint32_t> pending{0}; !pending.empty();) {
    const std::uint32_t point = pending.back();
    pending.pop_back();
    if (point == barred || reached[point]) continue;
    reached[point] = true;
    pending.append_range(edges[point]);
  }
  return reached;
}

TEST(Dominance, MatchesItsDefinitionOnRandomGraphs) {
  auto random = testing::seeded(1);
  for (int round = 0; round < 1000; ++round) {
    Edges edges(1 + random() % 12);
    for (Targets& successors : edges) {
      for (auto left = random() % 4; left > 0; --left)
        successors.push_back(static_cast<std::uint32_t>(random() % edges.size()));
    }
    const Dominance dominance(edges);
    ASSERT_EQ(std::ssize(dominance.order),
              std::ranges::count(reached_without(edges, UINT32_MAX), true));
    for (const std::uint32_t above : dominance.order) {
      const std::vector<bool> reached = reached_without(edges, above);
      for (const std::uint32_t below : dominance.order) {
        ASSERT_EQ(dominance.dominates(above, below), !reached[below]) << "round " << round;
      }
    }
  }
}

TEST(Dominance, CopesWithALongChain) {
  Edges edges(100'000);
  for (std::uint32_t i = 0; i + 1 < edges.size(); ++i) edges[i] = {i + 1, 99'999};
  const Dominance dominance(edges);
  EXPECT_TRUE(dominance.dominates(1, 99'998));
  EXPECT_FALSE(dominance.dominates(1, 99'999));
}

}  // namespace
}  // namespace magnetar::ir
