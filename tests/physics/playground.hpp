#pragma once

#include "physics_stage.hpp"

namespace magnetar::testing {

// A scene with some of everything, in which bodies and constraints come and go, and whose
// variables depend on each event and on their order.
void put_playground(PhysicsStage& stage, int pile_size);

}  // namespace magnetar::testing
