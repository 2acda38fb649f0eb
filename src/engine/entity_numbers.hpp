#pragma once

#include <cstdint>
#include <utility>

#include "magnetar/entity.hpp"

namespace magnetar {

// The half of a handle that stays the same when it is reused.
inline std::uint32_t number_of(Entity entity) { return static_cast<std::uint32_t>(entity); }
inline std::uint32_t generation_of(Entity entity) {
  return static_cast<std::uint32_t>(std::to_underlying(entity) >> 32);
}

}  // namespace magnetar
