#pragma once

#include <optional>
#include <vector>

#include "physics/collider.hpp"
#include "physics/rigid_body.hpp"

namespace magnetar::measure {

struct Piece {
  Vec3 position;
  physics::Collider collider;
  std::optional<physics::RigidBody> rigid;
};

// A tub of 1,000 spheres and boxes that never sleep, stirred by a paddle.
inline std::vector<Piece> mixer() {
  using physics::ColliderShape;
  using physics::RigidBody;
  std::vector<Piece> pieces = {
      {{0, -0.5, 0}, {.size = {18, 1, 18}}},
      {{8.5, 15, 0}, {.size = {1, 30, 18}}},
      {{-8.5, 15, 0}, {.size = {1, 30, 18}}},
      {{0, 15, 8.5}, {.size = {18, 30, 1}}},
      {{0, 15, -8.5}, {.size = {18, 30, 1}}},
      {{0, 0.5, 0},
       {.size = {13, 1, 0.5}},
       RigidBody{.angular_velocity = {0, 1, 0}, .motion = physics::BodyMotion::kinematic}}};
  for (int i = 0; i < 1000; ++i) {
    const auto place = [&](int index) {
      return 1.1F * static_cast<float>(index) + 0.01F * static_cast<float>(i % 7);
    };
    pieces.push_back({{place(i % 13) - 6.6F, place(i / 169) + 1.6F, place(i / 13 % 13) - 6.6F},
                      {.shape = i % 2 == 0 ? ColliderShape::sphere : ColliderShape::box,
                       .size = {0.8F, 0.8F, 0.8F},
                       .bounciness = 0.3},
                      RigidBody{.can_sleep = false}});
  }
  return pieces;
}

}  // namespace magnetar::measure
