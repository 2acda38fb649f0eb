#pragma once

#include <cstdint>
#include <string>

#include "magnetar/node.hpp"

namespace magnetar::physics {

struct PhysicsSettings {
  Vec3 gravity{0, -9.81F, 0};
  Array<String> layers;
  Map<String, Array<String>> collides_with;
  std::int64_t max_bodies = 65'536;
  std::int64_t max_body_pairs = 65'536;
  std::int64_t max_contacts = 32'768;

  [[nodiscard]] std::string fault() const;
};
MAGNETAR_DECLARE(structure<PhysicsSettings>("PhysicsSettings", "The project's [physics] table.")
                     .field<&PhysicsSettings::gravity>("gravity")
                     .field<&PhysicsSettings::layers>("layers")
                     .field<&PhysicsSettings::collides_with>("collides_with")
                     .field<&PhysicsSettings::max_bodies>("max_bodies")
                     .field<&PhysicsSettings::max_body_pairs>("max_body_pairs")
                     .field<&PhysicsSettings::max_contacts>("max_contacts")
                     .checked<&PhysicsSettings::fault>()
                     .hidden());

}  // namespace magnetar::physics
