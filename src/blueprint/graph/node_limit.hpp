#pragma once

#include <cstddef>

namespace magnetar::graph {

// In one graph as it is drawn; and apart from those, made by all the macros of one class.
inline constexpr std::size_t most_nodes = 200'000;

}  // namespace magnetar::graph
