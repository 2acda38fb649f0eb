#pragma once

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
}

namespace magnetar::physics {

enum class ColliderShape { box, sphere, capsule, mesh, convex_hull };
MAGNETAR_DECLARE(enumeration<ColliderShape>("ColliderShape", "The form of a collider.")
                     .value("Box", ColliderShape::box)
                     .value("Sphere", ColliderShape::sphere)
                     .value("Capsule", ColliderShape::capsule)
                     .value("Mesh", ColliderShape::mesh)
                     .value("ConvexHull", ColliderShape::convex_hull));

struct Collider {
  ColliderShape shape = ColliderShape::box;
  Vec3 size{1, 1, 1};
  double radius = 0.5;
  double height = 2;
  Vec3 offset;
  double friction = 0.5;
  double bounciness = 0;
  bool is_trigger = false;
  String layer = "default";
  Asset<"model"> model;

  [[nodiscard]] bool has_model_shape() const {
    return shape == ColliderShape::mesh || shape == ColliderShape::convex_hull;
  }
  [[nodiscard]] std::string_view fault() const;
  void push(const Sync& sync) const;
  void withdraw(const Sync& sync) const;
};
MAGNETAR_DECLARE(
    component<Collider>("Collider", "A shape to bump into. Without a RigidBody, it is static.")
        .field<&Collider::shape>("shape")
        .field<&Collider::size>("size", "Of a box, from side to side.")
        .field<&Collider::radius>("radius", "Of a sphere or a capsule.")
        .field<&Collider::height>("height", "Of a capsule, from tip to tip along Y.")
        .field<&Collider::offset>("offset", "Where its middle is, or its model's origin.")
        .field<&Collider::friction>("friction", "0 is like ice, and 1 like rubber.")
        .category("Surface")
        .range(0)
        .field<&Collider::bounciness>("bounciness", "The share of its speed that a bounce keeps.")
        .category("Surface")
        .range(0, 1)
        .field<&Collider::is_trigger>("is_trigger", "It stops nothing, and notices what enters.")
        .field<&Collider::layer>("layer", "One of the project's physics layers.")
        .field<&Collider::model>("model", "Of a Mesh or a ConvexHull.")
        .checked<&Collider::fault>()
        .synced<&Collider::push, &Collider::withdraw>()
        .follows_transform());

}  // namespace magnetar::physics
