#pragma once

#include <string_view>

#include "reflect/types.hpp"

namespace magnetar {

// "magnetar/Transform" as "Transform". Any other name stays as it is.
constexpr std::string_view unprefixed(std::string_view name) {
  return name.substr(name.starts_with(built_in_prefix) ? built_in_prefix.size() : 0);
}

}  // namespace magnetar
