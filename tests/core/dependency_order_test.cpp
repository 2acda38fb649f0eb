#include "core/dependency_order.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "core/property.hpp"

namespace magnetar {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Needs = std::vector<std::vector<std::uint32_t>>;

std::vector<bool> reachable_from(std::uint32_t start, const Needs& needs) {
  std::vector<bool> reached(needs.size());
  std::vector<std::uint32_t> pending = needs[start];
  while (!pending.empty()) {
    const std::uint32_t item = pending.back();
    pending.pop_back();
    if (reached[item]) continue;
    reached[item] = true;
    pending.append_range(needs[item]);
  }
  return reached;
}

TEST(DependencyOrder, PutsWhatIsNeededFirst) {
  const auto [order, cycles] = order_by_dependencies(Needs{{2, 1}, {3}, {3}, {}});
  EXPECT_THAT(order, ElementsAre(3, 2, 1, 0));
  EXPECT_THAT(cycles, IsEmpty());
}

TEST(DependencyOrder, NamesEveryItemOfEachCycle) {
  const auto [order, cycles] = order_by_dependencies(Needs{{3}, {2}, {3}, {1}, {4}});
  EXPECT_THAT(order, ElementsAre(1, 2, 3, 0, 4));
  EXPECT_THAT(cycles, ElementsAre(ElementsAre(1, 2, 3), ElementsAre(4)));
}

TEST(DependencyOrder, FollowsAChainFarLongerThanTheStack) {
  Needs needs(500'000);
  for (std::uint32_t i = 0; i + 1 < needs.size(); ++i) needs[i] = {i + 1};
  const auto [order, cycles] = order_by_dependencies(needs);
  EXPECT_EQ(order.size(), needs.size());
  EXPECT_TRUE(std::ranges::is_sorted(order, std::greater()));
}

TEST(DependencyOrder, AgreesWithReachability) {
  testing::expect_property([] {
    constexpr std::uint32_t count = 10;
    const auto item = rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::uint32_t>(0, count));
    Needs needs(count);
    for (int edges = *rc::gen::inRange(0, 25); edges > 0; --edges) needs[*item].push_back(*item);

    const auto [order, cycles] = order_by_dependencies(needs);
    RC_ASSERT(order.size() == needs.size());
    for (std::uint32_t a = 0; a < count; ++a) {
      for (std::uint32_t b = 0; b < count; ++b) {
        const bool needed = reachable_from(a, needs)[b];
        const bool mutual = needed && reachable_from(b, needs)[a];
        const bool in_one_cycle = std::ranges::any_of(cycles, [&](const auto& cycle) {
          return std::ranges::contains(cycle, a) && std::ranges::contains(cycle, b);
        });
        const bool comes_first = std::ranges::find(order, b) < std::ranges::find(order, a);
        RC_ASSERT(in_one_cycle == mutual);
        if (needed && !mutual) RC_ASSERT(comes_first);
      }
    }
  });
}

}  // namespace
}  // namespace magnetar
