#pragma once

#include "engine/game_world.hpp"
#include "magnetar/node.hpp"
#include "maths/random_stream.hpp"

namespace magnetar::nodes {

inline std::uint64_t& random_state_of(const Context& context) {
  return static_cast<GameWorld&>(context.world).random_state_of(context.self);
}

// The stream of the entity that runs the graph.
inline maths::RandomStream random_stream_of(const Context& context) {
  return maths::RandomStream(random_state_of(context));
}

}  // namespace magnetar::nodes
