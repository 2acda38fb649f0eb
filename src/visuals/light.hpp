#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"
#include "visuals/checked_when_written.hpp"

namespace magnetar::visuals {

enum class LightKind : std::uint8_t { directional, point, spot };

MAGNETAR_DECLARE(enumeration<LightKind>("LightKind", "Like the sun, a bulb or a torch.")
                     .value("Directional", LightKind::directional)
                     .value("Point", LightKind::point)
                     .value("Spot", LightKind::spot));

struct Light : CheckedWhenWritten {
  bool enabled = true;
  LightKind kind = LightKind::point;
  Color color{1, 1, 1, 1};
  double intensity = 1;
  Vec3 direction{0, 0, -1};
  double range = 10;
  double inner_angle = 0.4;
  double outer_angle = 0.6;
  bool shadows = true;
  double shadow_distance = 50;

  [[nodiscard]] std::string_view fault() const;
};

MAGNETAR_DECLARE(
    component<Light>("Light", "Lights the scene.")
        .field<&Light::enabled>("enabled", "Whether it is on.")
        .field<&Light::kind>("kind")
        .field<&Light::color>("color")
        .field<&Light::intensity>("intensity",
                                  "At 1 it fully lights what faces it, from a metre away unless it "
                                  "is directional.")
        .range(0)
        .field<&Light::direction>("direction", "Where it shines, before its entity is turned.")
        .field<&Light::range>("range", "How many metres a point or spot light reaches.")
        .range(0)
        .field<&Light::inner_angle>("inner_angle",
                                    "From a spot's middle to where it starts to fade.")
        .category("Spot")
        .range(0, 1.57)
        .angle()
        .field<&Light::outer_angle>("outer_angle", "From a spot's middle to its edge.")
        .category("Spot")
        .range(0, 1.57)
        .angle()
        .field<&Light::shadows>("shadows", "Only one directional light can cast them.")
        .category("Shadows")
        .field<&Light::shadow_distance>("shadow_distance", "How far from the camera they reach.")
        .category("Shadows")
        .range(0)
        .checked<&Light::fault>()
        .synced<&Light::ignore, &Light::ignore>());

}  // namespace magnetar::visuals
