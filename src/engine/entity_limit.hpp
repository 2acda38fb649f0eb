#pragma once

#include <cstddef>

namespace magnetar {

class GameWorld;

inline constexpr std::size_t most_entities = 10'000'000;

// Throws `PastLimit` unless so many more can be spawned.
void check_room_for_entities(const GameWorld& world, std::size_t count);

}  // namespace magnetar
