#include "blueprint/runtime/node_times.hpp"

#include <algorithm>
#include <utility>

#include "core/profiler.hpp"

namespace magnetar::runtime {

NodeTimes::NodeTimes() : clock_cost_(INT64_MAX) {
  for (int i = 0; i < 100; ++i) {
    const std::int64_t before = profile_clock();
    clock_cost_ = std::min(clock_cost_, profile_clock() - before);
  }
}

std::uint32_t NodeTimes::switch_to(std::uint32_t site) {
  const std::int64_t now = profile_clock();
  const std::int64_t passed = now - std::exchange(since_, now) - clock_cost_;
  if (current_ != no_site) tallies_[current_].nanoseconds += std::max<std::int64_t>(passed, 0);
  return std::exchange(current_, site);
}

void NodeTimes::switch_to(const LinkedRequest& request) {
  if (request.site >= tallies_.size()) tallies_.resize(request.site + 1);
  tallies_[request.site].owner = request.home->type;
  switch_to(request.site);
}

}  // namespace magnetar::runtime
