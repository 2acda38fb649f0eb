#pragma once

#include <cstddef>

#include "live/control/process.hpp"
#include "live/controller.hpp"
#include "live/shared/black_box.hpp"

namespace magnetar::live {

// Why a process has ended, by what the system says and what it left behind, which may be anything.
Crash autopsy(Process::Ending ending, const BlackBox& left_behind, std::size_t memory_cap);

}  // namespace magnetar::live
