#pragma once

#include <cstdint>

#include "magnetar/array.hpp"
#include "magnetar/asset.hpp"
#include "magnetar/detail/hash.hpp"
#include "magnetar/entity.hpp"
#include "magnetar/string.hpp"

namespace magnetar::detail {

// Finds a key's position in the array of keys beside it: open addressing, at most half full.
// A slot holds the low half of the key's hash, and under it the position plus one.
class KeyIndex {
 public:
  // The position of the key with this hash for which `matches(position)` holds, or -1.
  template <class Matches>
  [[nodiscard]] std::int64_t find(std::uint64_t hash, Matches matches) const {
    if (slots_.empty()) return -1;
    const auto tag = static_cast<std::uint32_t>(hash);
    const std::int64_t mask = slots_.size() - 1;
    for (std::int64_t at = tag & mask; slots_[at] != 0; at = (at + 1) & mask) {
      const std::int64_t position = static_cast<std::uint32_t>(slots_[at]) - std::int64_t{1};
      if (slots_[at] >> 32 == tag && matches(position)) return position;
    }
    return -1;
  }

  // Records a new key, whose position is the count of those before it.
  void add(std::uint64_t hash, std::int64_t position);
  // Forgets one of `count` keys. Those after it move down a position, which takes linear time.
  void remove(std::uint64_t hash, std::int64_t position, std::int64_t count);

 private:
  Array<std::uint64_t> slots_;
};

inline std::uint64_t hash_key(const String& key) { return key.hash(); }
inline std::uint64_t hash_key(AssetId key) { return String(asset_name(key)).hash(); }
template <class Key>
  requires(std::is_integral_v<Key> || std::is_same_v<Key, Entity>)
std::uint64_t hash_key(Key key) {
  return hash_word(static_cast<std::uint64_t>(key));
}

}  // namespace magnetar::detail
