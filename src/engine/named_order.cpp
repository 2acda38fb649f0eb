#include "engine/named_order.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/dependency_order.hpp"
#include "core/suggest.hpp"

namespace magnetar {

Outcome<std::vector<std::uint32_t>> order_by_needs(std::span<const Dependent> items,
                                                   std::string_view noun) {
  std::vector<std::string> names;
  for (const Dependent& item : items) names.emplace_back(item.name);
  std::vector<std::vector<std::uint32_t>> needs(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (const std::string& need : items[i].needs) {
      const auto found = std::ranges::find(names, need);
      if (found == names.end()) {
        return problem(
            fmt::format("the {} '{}' needs '{}', which is missing", noun, names[i], need),
            suggest(need, names, "add it, or enable the plugin that has it"));
      }
      needs[i].push_back(static_cast<std::uint32_t>(found - names.begin()));
    }
  }
  DependencyOrder ordered = order_by_dependencies(needs);
  if (ordered.cycles.empty()) return std::move(ordered.order);
  std::vector<std::string_view> cycle;
  for (const std::uint32_t member : ordered.cycles[0]) cycle.emplace_back(names[member]);
  return problem(
      fmt::format("these {}s need one another in a cycle: {}", noun, fmt::join(cycle, ", ")),
      "remove one of the needs");
}

}  // namespace magnetar
