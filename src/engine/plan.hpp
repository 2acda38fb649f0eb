#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "magnetar/entity.hpp"
#include "reflect/value.hpp"

namespace magnetar {

// A scene or prefab with every override applied: entities that are ready to be copied into a world.
// An entity in one of its values stands for the plan's entity of that number, counted from 1.
struct Plan {
  static constexpr std::size_t no_parent = SIZE_MAX;

  struct Item {
    std::string path;  // within its file; empty for a prefab's root
    std::size_t parent = no_parent;
    std::vector<Value> components;  // in order, the Transform first
  };

  std::vector<Item> items;  // parents before their children
};

// Replaces each planned entity within the value by its counterpart in `entities`.
void resolve_entities(const TypeInfo& type, void* value, std::span<const Entity> entities);

}  // namespace magnetar
