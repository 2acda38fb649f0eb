#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/entity_numbers.hpp"
#include "engine/named_values.hpp"
#include "engine/plan.hpp"
#include "json/value.hpp"
#include "reflect/name_map.hpp"
#include "reflect/value.hpp"

namespace magnetar {

// What a world holds beside its entities. A save keeps all of it.
struct WorldState {
  NameMap<Entity> scene_entities;
  AssetId current_scene = AssetId::none;
  AssetId next_scene = AssetId::none;
  // What nodes share by name, such as channels and counters.
  ValuesByName shared;
  // The saved states of subsystems that this game does not have.
  std::vector<json::Value> unknown_subsystems;
  std::uint64_t births = 0;
  std::uint64_t seed = 0;
  std::int64_t last_signal = 0;
  std::int64_t ticks = 0;
  std::int64_t paused_ticks = 0;  // among those
  bool is_pausing = false;
  double time_scale = 1;
};

// All that a world holds between two ticks, put together apart from it. `GameWorld::replace` takes
// it on trust, so whoever fills it in keeps to what is said here.
struct WorldContents : WorldState {
  struct Component {
    Value value;
    std::int64_t order = 0;  // among the instances of its class
  };
  struct Item {
    Entity entity = Entity::none;
    std::uint64_t birth = 0;  // below `births`
    std::string name;
    std::string file;
    std::optional<std::uint64_t> random_state;
    std::vector<Component> components;  // no class twice
    std::vector<UnknownComponent> unknown;
    std::vector<Entity> children;  // items that have no other parent, and make no cycle
  };
  // A component that an item has; with no class, the item as a whole.
  struct Member {
    Entity entity = Entity::none;
    const TypeInfo* component = nullptr;
  };

  // Null unless the entity is among the items.
  [[nodiscard]] const Item* find(Entity entity) const;
  [[nodiscard]] bool has(Member member) const;

  // Together, these two use each number from 1 up to their count once.
  std::vector<Item> items;   // by their entities' numbers
  std::vector<Entity> free;  // as they will be given out
  std::vector<Member> arrivals;
  std::vector<Member> departures;
};

}  // namespace magnetar
