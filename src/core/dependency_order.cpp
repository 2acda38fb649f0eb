#include "core/dependency_order.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>

// Tarjan's search for strongly connected components, which completes each group after all that it
// needs. The path is kept in a vector, since a chain may be as long as the input.
namespace magnetar {
namespace {

class Search {
 public:
  explicit Search(std::span<const std::vector<std::uint32_t>> needs)
      : needs_(needs), arrival_(needs.size(), unseen) {}

  DependencyOrder run() && {
    result_.order.reserve(needs_.size());
    for (std::uint32_t item = 0; item < needs_.size(); ++item) {
      if (arrival_[item] == unseen) enter(item);
      while (!path_.empty()) step();
    }
    return std::move(result_);
  }

 private:
  static constexpr std::uint32_t unseen = 0;
  // Later than any arrival, so that needing a placed item never looks like a way back.
  static constexpr std::uint32_t placed = std::numeric_limits<std::uint32_t>::max();

  struct Visit {
    std::uint32_t item = 0;
    std::uint32_t earliest_reached = 0;
    std::size_t next_need = 0;
    std::size_t unplaced_before = 0;
  };

  void enter(std::uint32_t item) {
    arrival_[item] = ++clock_;
    path_.push_back(
        {.item = item, .earliest_reached = clock_, .unplaced_before = unplaced_.size()});
    unplaced_.push_back(item);
  }

  void step() {
    Visit& visit = path_.back();
    if (visit.next_need == needs_[visit.item].size()) {
      leave();
      return;
    }
    const std::uint32_t need = needs_[visit.item][visit.next_need++];
    assert(need < needs_.size());
    if (arrival_[need] == unseen) {
      enter(need);
    } else {
      visit.earliest_reached = std::min(visit.earliest_reached, arrival_[need]);
    }
  }

  void leave() {
    const Visit visit = path_.back();
    path_.pop_back();
    if (visit.earliest_reached < arrival_[visit.item]) {
      Visit& caller = path_.back();
      caller.earliest_reached = std::min(caller.earliest_reached, visit.earliest_reached);
      return;
    }
    const auto group = std::span(unplaced_).subspan(visit.unplaced_before);
    std::ranges::sort(group);
    for (const std::uint32_t item : group) {
      arrival_[item] = placed;
      result_.order.push_back(item);
    }
    if (group.size() > 1 || std::ranges::contains(needs_[visit.item], visit.item)) {
      result_.cycles.emplace_back(group.begin(), group.end());
    }
    unplaced_.resize(visit.unplaced_before);
  }

  std::span<const std::vector<std::uint32_t>> needs_;
  std::vector<std::uint32_t> arrival_;
  std::vector<std::uint32_t> unplaced_;
  std::vector<Visit> path_;
  std::uint32_t clock_ = 0;
  DependencyOrder result_;
};

}  // namespace

DependencyOrder order_by_dependencies(std::span<const std::vector<std::uint32_t>> needs) {
  return Search(needs).run();
}

}  // namespace magnetar
