#pragma once

#include "ship/ship.hpp"

namespace magnetar::ship {

// Builds for the editor, which reads standard output. Each line there is a JSON object: one with
// "doing" and "share" for each step, then each diagnostic, and after success one with "program".
void build_and_report(Order order, Diagnostics& diagnostics);

}  // namespace magnetar::ship
