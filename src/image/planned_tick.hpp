#pragma once

#include "blueprint/kernels/tick_plan.hpp"
#include "image/archive.hpp"

namespace magnetar::image {

// All that running it takes. What only explains it is left out.
void transfer(Archive& archive, kernels::PlannedTick& tick);

}  // namespace magnetar::image
