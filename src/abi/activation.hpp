#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::detail {

inline constexpr int deepest_call = 1000;

// What can go wrong in a running graph, and what its two numbers mean.
enum class Fault : std::uint8_t {
  no_component,  // the entity, and the address of the pool
  bad_index,     // the index, and the length
  zero_step,
  out_of_steps,
  too_deep,
  out_of_stack,
  too_long,
  exception,       // reported from within the handler that caught it
  bad_exit,        // the exit that a flow node gave
  divide_by_zero,  // only a warning
};

struct HostTable;

// One run of an event, or of a call from C++.
struct Activation {
  Context context;
  // How many steps are left. A type of its own, so that writing an int is known not to change it.
  long long steps;
  // How deep calls were nested when C++ was last called, for any activation that it starts.
  int depth;
  const HostTable* host = nullptr;  // for generated code
  // One more than the point at which the next function to start is to go on, or 0.
  std::uint32_t resume_point = 0;
  // Set by a wait. Each function on the call stack then saves its frame and returns.
  bool is_suspending = false;
};

}  // namespace magnetar::detail
