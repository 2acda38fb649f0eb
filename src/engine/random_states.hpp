#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/entity_numbers.hpp"

namespace magnetar {

// Where each entity that has drawn a number has got to in its random stream.
class RandomStates {
 public:
  [[nodiscard]] std::optional<std::uint64_t> find(Entity entity) const {
    return has(entity) ? std::optional(states_[number_of(entity)]) : std::nullopt;
  }

  // It starts as `first`, unless the entity has one. Good until another entity gets one.
  std::uint64_t& get(Entity entity, std::uint64_t first) {
    const std::size_t number = number_of(entity);
    if (has(entity)) return states_[number];
    if (number >= states_.size()) {
      states_.resize(number + 1);
      has_drawn_.resize(number + 1);
    }
    has_drawn_[number] = true;
    return states_[number] = first;
  }

  void erase(Entity entity) {
    if (has(entity)) has_drawn_[number_of(entity)] = false;
  }
  void clear() { has_drawn_.assign(has_drawn_.size(), false); }

 private:
  [[nodiscard]] bool has(Entity entity) const {
    return number_of(entity) < has_drawn_.size() && has_drawn_[number_of(entity)];
  }

  std::vector<std::uint64_t> states_;
  std::vector<bool> has_drawn_;
};

}  // namespace magnetar
