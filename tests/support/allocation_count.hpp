#pragma once

#include <cstddef>

namespace magnetar::testing {

// How often this thread has called `operator new`.
std::size_t allocation_count();

}  // namespace magnetar::testing
