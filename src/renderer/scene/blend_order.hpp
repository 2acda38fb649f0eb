#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace magnetar::renderer {

// Puts what is blended in order, from far to near, with ties in the order of adding. Light adds up
// in any order, so additive things with nothing else between them are gathered by group.
class BlendOrder {
 public:
  struct Item {
    std::uint64_t key;
    std::uint32_t index;
    std::uint32_t group : 31;  // the same for what one call can draw
    std::uint32_t is_additive : 1;
  };

  void clear() { items_.clear(); }
  void add(std::uint32_t index, std::uint32_t group, float depth, bool is_additive);
  std::span<const Item> sorted();

 private:
  void sort_by_key();

  std::vector<Item> items_;
  std::vector<Item> spare_;
};

}  // namespace magnetar::renderer
