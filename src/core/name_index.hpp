#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace magnetar {

// A map from names that it does not own, for a count that is known beforehand, such as the nodes
// of a graph. It is two flat arrays, the entries in the order of their adding, so unlike
// `std::unordered_map` it stays quick when it outgrows the processor's caches.
template <class T>
class NameIndex {
 public:
  using Entry = std::pair<std::string_view, T>;

  NameIndex() = default;
  explicit NameIndex(std::size_t most) : slots_(std::bit_ceil((2 * most) + 1)) {
    entries_.reserve(most);
  }

  // Gives what the name has, which is `value` unless it had one already.
  T& add(std::string_view name, T value = {}) {
    assert(2 * entries_.size() < slots_.size());
    const auto hash = hash_of(name);
    Slot& slot = slots_[place_of(name, hash)];
    if (slot.number == 0) {
      entries_.emplace_back(name, std::move(value));
      slot = {hash, static_cast<std::uint32_t>(entries_.size())};
    }
    return entries_[slot.number - 1].second;
  }

  // Null if it has none.
  [[nodiscard]] const T* find(std::string_view name) const {
    const std::uint32_t number = empty() ? 0 : slots_[place_of(name, hash_of(name))].number;
    return number == 0 ? nullptr : &entries_[number - 1].second;
  }
  [[nodiscard]] T* find(std::string_view name) {
    return const_cast<T*>(std::as_const(*this).find(name));
  }

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;  // of its entry, counted from 1
  };

  static std::uint32_t hash_of(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
  }

  // The name's slot, or the empty one that it would take.
  [[nodiscard]] std::size_t place_of(std::string_view name, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].number != 0 &&
           (slots_[at].hash != hash || entries_[slots_[at].number - 1].first != name))
      at = (at + 1) & mask;
    return at;
  }

  std::vector<Slot> slots_;
  std::vector<Entry> entries_;
};

}  // namespace magnetar
