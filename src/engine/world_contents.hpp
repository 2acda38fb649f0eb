#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "magnetar/entity.hpp"
#include "reflect/name_map.hpp"
#include "reflect/value.hpp"

namespace magnetar {

// All that a world holds between two ticks, put together apart from it. `GameWorld::replace` takes
// it on trust, so whoever fills it in keeps to what is said here.
struct WorldContents {
  struct Component {
    Value value;
    std::int64_t order = 0;  // among the instances of its class
  };
  struct Item {
    Entity entity = Entity::none;
    std::uint64_t birth = 0;  // below `births`
    std::optional<std::uint64_t> random_state;
    std::vector<Component> components;  // no class twice
    std::vector<std::pair<std::string, Entity>> children;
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
  NameMap<Entity> scene_entities;
  std::map<std::string, Value, std::less<>> shared;
  std::uint64_t births = 0;
  std::uint64_t seed = 0;
  std::int64_t last_signal = 0;
  std::int64_t ticks = 0;
};

// The half of a handle that stays the same when it is reused.
inline std::uint32_t number_of(Entity entity) { return static_cast<std::uint32_t>(entity); }
inline std::uint32_t generation_of(Entity entity) {
  return static_cast<std::uint32_t>(std::to_underlying(entity) >> 32);
}

}  // namespace magnetar
