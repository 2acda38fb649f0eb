#pragma once

#include <cstddef>

#include "expression/expression.hpp"

namespace magnetar::expression {

// In bytes, of a formula or a template.
inline constexpr std::size_t longest_text = 1 << 20;

inline std::unexpected<SyntaxError> too_long() {
  return std::unexpected(SyntaxError{1, "the text is longer than the limit of 1 MiB",
                                     "split it among several nodes, or keep data in a table"});
}

}  // namespace magnetar::expression
