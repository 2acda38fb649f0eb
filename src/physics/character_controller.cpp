#include "physics/character_controller.hpp"

#include <stdexcept>

#include "physics/simulation/limits.hpp"

namespace magnetar::physics {

void CharacterController::walk(Vec3 wanted) {
  if (!is_within(wanted, largest_rate))
    throw std::invalid_argument("each part of the velocity must be within 1e6 of 0");
  walk_velocity = {wanted.x, 0, wanted.z};
}

bool CharacterController::jump(double speed) {
  if (!is_between(speed, 0, largest_rate))
    throw std::invalid_argument("the speed must be from 0 to 1e6");
  if (is_on_ground) vertical_speed = speed;
  return is_on_ground;
}

}  // namespace magnetar::physics
