#pragma once

#include <magnetar/node.hpp>

namespace ranch {

struct Sheep {
  double wool = 0;
};
MAGNETAR_DECLARE(component<Sheep>("Sheep", "Grows wool.").watched().field<&Sheep::wool>("wool"));

inline constexpr magnetar::Event<double> on_whistle{"on_whistle"};
MAGNETAR_DECLARE(event_node(on_whistle, "The shepherd has whistled.").outputs("pitch"));

}  // namespace ranch
