#pragma once

#include "engine/plan.hpp"
#include "magnetar/detail/declarations.hpp"
#include "reflect/types.hpp"

namespace magnetar {

// Runs the prefab's C++ definition.
Outcome<Plan> plan_of(const detail::PrefabDeclaration& prefab, const Types& types);

}  // namespace magnetar
