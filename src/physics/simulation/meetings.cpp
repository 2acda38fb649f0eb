#include "physics/simulation/meetings.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

namespace magnetar::physics {

// A radix sort, over only those bytes in which the serials differ.
void Meetings::sort_by(std::uint64_t Meeting::* serial) {
  std::uint64_t differing = 0;
  for (const Meeting& meeting : all_) differing |= meeting.*serial ^ all_.front().*serial;
  spare_.resize(all_.size());
  for (int shift = 0; differing != 0; shift += 8, differing >>= 8) {
    std::array<std::uint32_t, 256> places{};
    for (const Meeting& meeting : all_) ++places[meeting.*serial >> shift & 0xff];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Meeting& meeting : all_) spare_[places[meeting.*serial >> shift & 0xff]++] = meeting;
    all_.swap(spare_);
  }
}

// Continuous collision can find a pair twice, and then the harder hit counts.
std::span<const Meetings::Meeting> Meetings::take_in_order() {
  sort_by(&Meeting::younger_serial);
  sort_by(&Meeting::older_serial);
  const auto rank = [](const Contact& of) {
    return std::tie(of.speed, of.point.x, of.point.y, of.point.z, of.a);
  };
  spare_.clear();
  for (const Meeting& next : all_) {
    if (spare_.empty() || spare_.back().younger != next.younger ||
        spare_.back().older != next.older) {
      spare_.push_back(next);
    } else if (next.contact != nullptr && rank(*next.contact) > rank(*spare_.back().contact)) {
      spare_.back() = next;
    }
  }
  all_.clear();
  return spare_;
}

}  // namespace magnetar::physics
