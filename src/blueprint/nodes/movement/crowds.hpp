#pragma once

#include "magnetar/node.hpp"

// Entities as circles on the ground, for crowds too large to give each a physics body.
namespace magnetar::nodes {

struct Footprint {
  double radius = 0.5;
  double mass = 1;
  bool is_fixed = false;
  String layer = "default";

  [[nodiscard]] const char* fault() const;
};
MAGNETAR_DECLARE(
    component<Footprint>("Footprint",
                         "The circle that an entity takes up on the ground, as seen from above.")
        .field<&Footprint::radius>("radius", "In metres, whatever the entity's scale.")
        .field<&Footprint::mass>("mass", "Of two that are pushed apart, the lighter goes further.")
        .field<&Footprint::is_fixed>("is_fixed", "It pushes, and is never pushed.")
        .field<&Footprint::layer>("layer", "Any word, by which nodes choose it.")
        .checked<&Footprint::fault>());

void push_apart(const Context& context, double strength, const Array<String>& layers);
MAGNETAR_DECLARE(
    execution_node<push_apart>("push_apart",
                               "Moves Footprints that overlap apart, by this share of the overlap: "
                               "those in the layers, or all if there are none.")
        .inputs("strength = 0.5", "layers")
        .category("Movement")
        .effects(Effects::writes_world | Effects::may_fail));

Array<Entity> find_in_circle(const Context& context, Vec3 center, double radius,
                             const Array<String>& layers);
MAGNETAR_DECLARE(
    data_node<find_in_circle>("find_in_circle",
                              "The entities whose Footprint reaches into a circle on the ground, "
                              "nearest first: those in the layers, or all if there are none.")
        .inputs("center", "radius = 1", "layers = []")
        .category("Movement")
        .effects(Effects::reads_world | Effects::may_fail));

}  // namespace magnetar::nodes
