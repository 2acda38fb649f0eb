#pragma once

#include <span>

#include "differential/program.hpp"
#include "support/on_every_backend.hpp"

namespace magnetar::testing::differential {

struct Search {
  Recipe first;
  std::uint64_t count = 0;
  bool includes_native = true;
};

// Writes the programs into one project, with one scene, so that they make one native library.
void write_project(const Stage& stage, std::span<const Recipe> recipes);

// Compares every mode with the unoptimised VM, which ticks one instance at a time. Each seed that
// fails is a test failure, and leaves its project behind; the search goes on.
void compare_modes(const Search& search);

}  // namespace magnetar::testing::differential
