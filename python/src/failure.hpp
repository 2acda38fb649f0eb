#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "reflect/problem.hpp"

namespace magnetar::python {

// The exception that Python gets. The first four are its own, and the rest are in _errors.py.
enum class Raise : std::uint8_t {
  type_error,
  value_error,
  overflow_error,
  lookup_error,
  error,
  load_error,
  run_error,
  save_error,
  expression_error,
  stale_view_error,
  closed_error,
};

// Holds no Python object, so it may be thrown while the GIL is released.
struct Failure : std::runtime_error {
  Failure(Raise raised, const std::string& message) : std::runtime_error(message), kind(raised) {}
  Raise kind;
};

template <class... Arguments>
[[noreturn]] void fail(Raise kind, fmt::format_string<Arguments...> text,
                       Arguments&&... arguments) {
  throw Failure(kind, fmt::format(text, std::forward<Arguments>(arguments)...));
}

[[noreturn]] inline void fail(Raise kind, const Problem& found) {
  fail(kind, "{}{}{}", found.message, found.hint.empty() ? "" : "; ", found.hint);
}

}  // namespace magnetar::python
