#include "renderer/scene/blend_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace magnetar::renderer {

void BlendOrder::add(std::uint32_t index, std::uint32_t group, float depth, bool is_additive) {
  // As numbers, these bits fall as the depth rises.
  const auto pattern = std::bit_cast<std::uint32_t>(depth);
  const std::uint32_t key = (pattern >> 31) != 0 ? pattern : pattern ^ 0x7FFF'FFFFU;
  items_.push_back({key, index, group, is_additive ? 1U : 0U});
}

std::span<const BlendOrder::Item> BlendOrder::sorted() {
  const auto additive = static_cast<std::size_t>(
      std::ranges::count_if(items_, [](const Item& item) { return item.is_additive != 0; }));
  if (additive < items_.size()) sort_by_key();
  if (additive > 0) {
    std::uint64_t run = 0;
    bool was_additive = false;
    for (Item& item : items_) {
      if ((item.is_additive != 0) != was_additive) ++run;
      was_additive = item.is_additive != 0;
      item.key = run << 32 | (was_additive ? item.group : 0U);
    }
    sort_by_key();
  }
  return items_;
}

// A radix sort: stable, linear, and with no memory but our own.
void BlendOrder::sort_by_key() {
  std::uint64_t differing = 0;
  for (const Item& item : items_) differing |= item.key ^ items_.front().key;
  spare_.resize(items_.size());
  for (int shift = 0; shift < 64; shift += 8) {
    if ((differing >> shift & 0xFF) == 0) continue;
    std::array<std::uint32_t, 256> starts{};
    for (const Item& item : items_) ++starts[item.key >> shift & 0xFF];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Item& item : items_) spare_[starts[item.key >> shift & 0xFF]++] = item;
    std::ranges::copy(spare_, items_.begin());
  }
}

}  // namespace magnetar::renderer
