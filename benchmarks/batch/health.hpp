#pragma once

#include "magnetar/node.hpp"

namespace magnetar::measure {

struct Health {
  float value = 0;
};
MAGNETAR_DECLARE(component<Health>("Health", "Decides which way the wave expression goes.")
                     .field<&Health::value>("value"));

}  // namespace magnetar::measure
