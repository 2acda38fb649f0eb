#pragma once

#include <string_view>

#include "magnetar/node.hpp"
#include "visuals/checked_when_written.hpp"

namespace magnetar::visuals {

struct Sky : CheckedWhenWritten {
  bool enabled = true;
  Color top_color{0.16F, 0.32F, 0.7F, 1};
  Color horizon_color{0.62F, 0.72F, 0.85F, 1};
  Color ground_color{0.2F, 0.18F, 0.16F, 1};
  double sky_light = 0.5;
  Color ambient{0, 0, 0, 1};
  double fog = 0;
  double bloom = 0;

  [[nodiscard]] std::string_view fault() const;
};

MAGNETAR_DECLARE(
    component<Sky>("Sky", "What surrounds the scene, and lights it from all sides.")
        .field<&Sky::enabled>("enabled", "Of those that are, the newest entity's is used.")
        .field<&Sky::top_color>("top_color", "Straight up.")
        .field<&Sky::horizon_color>("horizon_color", "All around, and that of fog.")
        .field<&Sky::ground_color>("ground_color", "Below the horizon.")
        .field<&Sky::sky_light>("sky_light", "The share of those colours that falls on things.")
        .range(0)
        .field<&Sky::ambient>("ambient", "More light, which is alike from all sides.")
        .field<&Sky::fog>("fog", "How thick it is. At 0.02, things fade over some 50 metres.")
        .range(0)
        .field<&Sky::bloom>("bloom", "How much what is brighter than white glows.")
        .range(0)
        .checked<&Sky::fault>()
        .synced<&Sky::ignore, &Sky::ignore>());

}  // namespace magnetar::visuals
