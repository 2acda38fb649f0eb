#pragma once

#include <cstdint>

namespace magnetar::nodes {

// The exits of a node that reaches outside the game. After `failed`, its `error` says why.
enum class Ending : std::uint8_t { then, failed };

}  // namespace magnetar::nodes
