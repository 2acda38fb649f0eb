#pragma once

#include <map>
#include <string>

#include "magnetar/subsystem.hpp"
#include "reflect/types.hpp"
#include "reflect/value.hpp"

namespace magnetar {

using ValuesByName = std::map<std::string, Value, std::less<>>;

// What is behind the public `SubsystemState` and `Properties`.
class NamedValues final : public SubsystemState, public Properties {
 public:
  explicit NamedValues(Types& game_types, bool for_hash = false)
      : types(game_types), is_hashed(for_hash) {}

  Types& types;
  bool is_hashed;
  ValuesByName values;
};

// Continues `hash` over the names and values.
std::uint64_t hash_values(std::uint64_t hash, const ValuesByName& values);

}  // namespace magnetar
