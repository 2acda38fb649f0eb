#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/entity_numbers.hpp"
#include "reflect/name_map.hpp"

namespace magnetar {

// The entities' names. Many may share one, which is then kept once.
class EntityNames {
 public:
  struct Bearers {
    std::uint32_t count = 0;
    // The oldest when last looked for, or none. It may have been destroyed or renamed since.
    Entity oldest = Entity::none;
  };

  [[nodiscard]] std::string_view of(Entity entity) const;
  // The empty name is none. An entity that is not the youngest of all may be a name's oldest.
  void set(Entity entity, std::string_view name, bool is_youngest = false);
  // Null if nobody has the name.
  Bearers* bearers_of(std::string_view name);
  void clear();

 private:
  NameMap<Bearers> names_;
  std::vector<NameMap<Bearers>::value_type*> by_number_;
  std::size_t unused_ = 0;
};

}  // namespace magnetar
