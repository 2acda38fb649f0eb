#pragma once

#include <magnetar/node.hpp>

namespace damage {

struct Health {
  double current = 100;
  float armour = 0;

  [[nodiscard]] bool is_alive() const { return current > 0; }

  double take_damage(double amount) {
    const double wanted = amount * (1 - armour);
    const double taken = wanted < current ? wanted : current;
    current -= taken;
    return taken;
  }
};

MAGNETAR_DECLARE(
    component<Health>("Health", "What an entity can take before it dies.")
        .field<&Health::current>("current", "The points that are left.")
        .field<&Health::armour>("armour", "The share of damage that is stopped, from 0 to 1.")
        .method(data_node<&Health::is_alive>("is_alive", "Whether any points are left."))
        .method(execution_node<&Health::take_damage>("take_damage", "Takes points away.")
                    .inputs("amount")
                    .outputs("taken")));

}  // namespace damage
