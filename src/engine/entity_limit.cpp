#include "engine/entity_limit.hpp"

#include <fmt/format.h>

#include "core/past_limit.hpp"
#include "engine/game_world.hpp"

namespace magnetar {

void check_room_for_entities(const GameWorld& world, std::size_t count) {
  if (world.entities().size() + count <= most_entities) return;
  throw PastLimit(
      fmt::format("the world would hold more than the limit of {} entities", most_entities),
      "destroy those that are no longer needed");
}

}  // namespace magnetar
