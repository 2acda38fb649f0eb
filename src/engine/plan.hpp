#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "json/value.hpp"
#include "magnetar/entity.hpp"
#include "reflect/value.hpp"

namespace magnetar {

// A component whose class the game does not have. It does nothing, and is saved as it was read.
struct UnknownComponent {
  std::string name;
  json::Value members;  // those of a saved component, apart from its class
};

// A scene or prefab with every override applied: entities that are ready to be copied into a world.
// An entity in one of its values stands for the plan's entity of that number, counted from 1.
struct Plan {
  static constexpr std::size_t no_parent = SIZE_MAX;

  struct Item {
    std::string path;  // within its file; empty for a prefab's root
    std::size_t parent = no_parent;
    std::vector<Value> components;  // in order, the Transform first
    std::vector<UnknownComponent> unknown;

    // Adds it unless it is there.
    Value& component(const TypeInfo& type);
  };

  [[nodiscard]] std::string_view name_of(const Item& item) const;

  std::vector<Item> items;  // parents before their children
  std::string file;
  std::string name;  // which a prefab's root takes
};

bool can_name_entity(std::string_view name);
// Either may be empty.
std::string path_below(std::string_view path, std::string_view name);
// What is wrong with a component's values, after its name. Empty if nothing is.
std::string fault_in(const Value& component);

// Replaces each planned entity within the value by its counterpart in `entities`.
void resolve_entities(const TypeInfo& type, void* value, std::span<const Entity> entities);

}  // namespace magnetar
