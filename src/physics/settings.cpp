#include "physics/settings.hpp"

#include "physics/simulation/layers.hpp"
#include "physics/simulation/limits.hpp"

namespace magnetar::physics {

std::string PhysicsSettings::fault() const {
  if (!is_within(gravity, largest_rate)) return "each part of gravity must be within 1e6 of 0";
  if (max_bodies < 1 || max_bodies > 2'000'000) return "max_bodies must be from 1 to 2000000";
  // With room for fewer than 4, Jolt writes past the end of its tables.
  if (max_body_pairs < 4 || max_body_pairs > 8'000'000)
    return "max_body_pairs must be from 4 to 8000000";
  if (max_contacts < 4 || max_contacts > 2'000'000) return "max_contacts must be from 4 to 2000000";
  return Layers::from(*this).error_or("");
}

}  // namespace magnetar::physics
