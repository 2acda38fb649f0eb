#pragma once

#include <cstdint>

#include "reflect/value.hpp"

namespace magnetar {

// Something that generated code finds in its host's table.
struct Link {
  enum class Kind : std::uint8_t { pool, type, constant, request };

  Kind kind = Kind::pool;
  const TypeInfo* type = nullptr;
  const Value* constant = nullptr;
  std::uint32_t request = 0;  // of the class `type`
};

}  // namespace magnetar
