#pragma once

#include <cstdint>
#include <vector>

#include "blueprint/runtime/installed_class.hpp"

namespace magnetar::runtime {

// For a profile: how long the code of each site has run, apart from that of the nodes it called.
class NodeTimes {
 public:
  struct Tally {
    const TypeInfo* owner = nullptr;  // the class whose code it is; null if it never ran
    std::int64_t nanoseconds = 0;
  };
  static constexpr std::uint32_t no_site = UINT32_MAX;

  NodeTimes();

  // From now on, the time is that site's. Gives the one whose it was.
  std::uint32_t switch_to(std::uint32_t site);
  void switch_to(const LinkedRequest& request);
  // By site, with the cost of reading the clock taken off.
  [[nodiscard]] const std::vector<Tally>& tallies() const { return tallies_; }

 private:
  std::vector<Tally> tallies_;
  std::uint32_t current_ = no_site;
  std::int64_t since_ = 0;
  std::int64_t clock_cost_ = 0;
};

}  // namespace magnetar::runtime
