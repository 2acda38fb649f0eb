#pragma once

#include <cstddef>
#include <string>

namespace magnetar::measure {

// The text of a blueprint with about so many nodes. They are all in `on_tick`, which is the hardest
// case for the optimiser.
std::string large_class(std::size_t nodes);

}  // namespace magnetar::measure
