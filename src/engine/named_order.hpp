#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reflect/problem.hpp"

namespace magnetar {

struct Dependent {
  std::string_view name;
  std::span<const std::string> needs;
};

// The items' indices, each after those that it needs and otherwise as they are given. A cycle or
// a missing item is a problem that names it, as a `noun` such as "subsystem".
Outcome<std::vector<std::uint32_t>> order_by_needs(std::span<const Dependent> items,
                                                   std::string_view noun);

}  // namespace magnetar
