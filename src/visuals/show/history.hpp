#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/entity_numbers.hpp"

namespace magnetar::visuals {

// A value for each of some entities, in this turn and in the one before. Values lie in the order in
// which they were added, and nothing has to be told of an entity that goes.
template <class T>
class History {
 public:
  void next_turn() {
    std::swap(now_, before_);
    now_.entries.clear();
  }
  void clear() {
    now_.entries.clear();
    before_.entries.clear();
  }

  // These give null for none, and are good until the next `add`.
  T* now(Entity entity) { return now_.find(entity); }
  T* before(Entity entity) { return before_.find(entity); }

  // For the caller to fill in where it lies, which spares a copy.
  T& add(Entity entity) {
    const std::uint32_t number = number_of(entity);
    if (number >= now_.positions.size()) [[unlikely]] {
      now_.positions.resize(number + 1);
    }
    now_.positions[number] = static_cast<std::uint32_t>(now_.entries.size());
    auto& [owner, value] = now_.entries.emplace_back();
    owner = entity;
    return value;
  }
  // So that it has no value before, in the next turn.
  void forget(Entity entity) {
    if (now(entity) != nullptr)
      now_.entries[now_.positions[number_of(entity)]].first = Entity::none;
  }

 private:
  struct Turn {
    T* find(Entity entity) {
      if (number_of(entity) >= positions.size()) return nullptr;
      const std::uint32_t position = positions[number_of(entity)];
      if (position >= entries.size() || entries[position].first != entity) return nullptr;
      return &entries[position].second;
    }

    std::vector<std::pair<Entity, T>> entries;
    std::vector<std::uint32_t> positions;  // by entities' numbers. They may be stale
  };

  Turn now_;
  Turn before_;
};

}  // namespace magnetar::visuals
