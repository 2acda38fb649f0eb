#pragma once

#include <span>

#include "live/shared/black_box.hpp"

namespace magnetar::live {

// Finds the library and function of each address in this process. It is safe in a signal handler.
// The controller could not do it: a library that was loaded from memory goes with the process.
void name_calls(std::span<BlackBox::Call> calls);

}  // namespace magnetar::live
