#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::visuals {

enum class MeshShape : std::uint8_t {
  cube,
  sphere,
  cylinder,
  cone,
  capsule,
  plane,
  quad,
  torus,
  diamond,
  gem,
};

MAGNETAR_DECLARE(enumeration<MeshShape>("MeshShape",
                                        "A built-in mesh, a metre across. A Plane faces up, and a "
                                        "Quad faces +Z.")
                     .value("Cube", MeshShape::cube)
                     .value("Sphere", MeshShape::sphere)
                     .value("Cylinder", MeshShape::cylinder)
                     .value("Cone", MeshShape::cone)
                     .value("Capsule", MeshShape::capsule)
                     .value("Plane", MeshShape::plane)
                     .value("Quad", MeshShape::quad)
                     .value("Torus", MeshShape::torus)
                     .value("Diamond", MeshShape::diamond)
                     .value("Gem", MeshShape::gem));

struct Mesh {
  MeshShape shape = MeshShape::cube;
  bool visible = true;
  bool casts_shadow = true;
  Asset<"model"> model;
};

MAGNETAR_DECLARE(
    component<Mesh>("Mesh", "Shows a shape or a model where its entity is.")
        .field<&Mesh::shape>("shape", "What it shows if it has no model.")
        .field<&Mesh::model>("model", "A glTF, GLB or OBJ file, or a model made as the game runs.")
        .field<&Mesh::visible>("visible",
                               "For this mesh alone. To hide children too, use set_visible.")
        .field<&Mesh::casts_shadow>("casts_shadow"));

}  // namespace magnetar::visuals
