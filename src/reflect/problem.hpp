#pragma once

#include <expected>
#include <string>

namespace magnetar {

// What is wrong and what to do about it, for a caller that knows where.
struct Problem {
  std::string message;
  std::string hint;
};

template <class T>
using Outcome = std::expected<T, Problem>;

inline std::unexpected<Problem> problem(std::string message, std::string hint) {
  return std::unexpected(Problem{std::move(message), std::move(hint)});
}

}  // namespace magnetar
