#pragma once

#include <cstddef>

#include "core/diagnostics.hpp"

namespace magnetar {

// A suggestion looks at every name, so a file that is wrong throughout would take quadratic time.
// Each of its errors is still reported, with the general hint.
inline bool is_worth_suggesting(const Diagnostics& diagnostics) {
  constexpr std::size_t most_suggestions = 100;
  return diagnostics.error_count() < most_suggestions;
}

}  // namespace magnetar
