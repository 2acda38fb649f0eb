#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "typeset/block.hpp"

namespace magnetar::typeset {

// The texts that were shaped lately.
class BlockCache {
 public:
  // Good until `end_frame`.
  const Block& find(std::string_view text, const Typeface& typeface, float width);
  // If it has grown, forgets those that this frame did not use.
  void end_frame();

 private:
  static constexpr std::size_t always_kept = 1 << 20;  // bytes

  struct Entry {
    Block block;
    std::size_t bytes = 0;
    std::uint64_t last_used = 0;
  };

  std::unordered_map<std::string, Entry> entries_;
  std::string key_;  // kept for its room
  std::uint64_t frame_ = 0;
  std::size_t bytes_ = 0;
  std::size_t limit_ = always_kept;
};

}  // namespace magnetar::typeset
