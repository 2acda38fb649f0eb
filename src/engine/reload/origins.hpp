#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/entity_numbers.hpp"

namespace magnetar {

// Which item of which copy of a plan each entity is, however the game has renamed or moved it.
class Origins {
 public:
  struct Origin {
    Entity entity = Entity::none;
    std::uint64_t copy = 0;
    std::size_t item = 0;
  };

  // In the order of the plan's items. Any may be none.
  void note_copy(std::span<const Entity> entities) {
    ++copies_;
    for (std::size_t item = 0; item < entities.size(); ++item) {
      const std::uint32_t number = number_of(entities[item]);
      if (number >= origins_.size()) origins_.resize(number + 1);
      origins_[number] = {entities[item], copies_, item};
    }
  }
  void forget(Entity entity) {
    if (find(entity) != nullptr) origins_[number_of(entity)] = {};
  }
  // Null if that is not known, as after a saved game has been loaded.
  [[nodiscard]] const Origin* find(Entity entity) const {
    const std::uint32_t number = number_of(entity);
    return number < origins_.size() && origins_[number].entity == entity ? &origins_[number]
                                                                         : nullptr;
  }

 private:
  std::vector<Origin> origins_;  // by the entity's number
  std::uint64_t copies_ = 0;
};

}  // namespace magnetar
