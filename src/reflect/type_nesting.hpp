#pragma once

#include "reflect/problem.hpp"
#include "reflect/type_info.hpp"

namespace magnetar {

// In one type, however it came about: written out, through aliases, or inferred.
inline constexpr int most_containers = 32;

std::unexpected<Problem> too_many_containers();
// The type, if it is within the limit.
Outcome<const TypeInfo*> check_nesting(const TypeInfo* type);

}  // namespace magnetar
