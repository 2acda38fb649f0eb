#pragma once

#include <cstdint>

#include "magnetar/array.hpp"
#include "magnetar/detail/key_index.hpp"

namespace magnetar {

// The value type `set<K>`, in insertion order. It is copied and shared like an Array.
// C++ can search by keys that are a bool, std::int64_t, String or Entity.
template <class K>
class Set {
 public:
  [[nodiscard]] const Array<K>& keys() const { return keys_; }

  // The key's position in `keys()`, or -1.
  [[nodiscard]] std::int64_t position_of(const K& key) const {
    return index_.find(detail::hash_key(key), [&](std::int64_t at) { return keys_[at] == key; });
  }

  // Adds the key unless it is there, and gives its position.
  std::int64_t add(const K& key) {
    if (const std::int64_t position = position_of(key); position >= 0) return position;
    index_.add(detail::hash_key(key), keys_.size());
    keys_.push(key);
    return keys_.size() - 1;
  }

 private:
  detail::KeyIndex index_;
  Array<K> keys_;
};

// The value type `map<K,V>`, in insertion order.
template <class K, class V>
class Map {
 public:
  [[nodiscard]] const Array<K>& keys() const { return keys_.keys(); }
  [[nodiscard]] const Array<V>& values() const { return values_; }

  [[nodiscard]] const V* find(const K& key) const {
    const std::int64_t position = keys_.position_of(key);
    return position < 0 ? nullptr : &values_[position];
  }

  // The key's value, to change; `fallback` is added first if there is none.
  V& change(const K& key, const V& fallback) {
    const std::int64_t position = keys_.add(key);
    if (position == values_.size()) values_.push(fallback);
    return values_.change(position);
  }

  // By value, since it may be one of these, which an addition would move.
  // NOLINTNEXTLINE(performance-unnecessary-value-param)
  void set(const K& key, V value) { change(key, value) = value; }

 private:
  Set<K> keys_;
  Array<V> values_;
};

}  // namespace magnetar
