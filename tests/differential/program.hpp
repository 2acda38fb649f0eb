#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

namespace magnetar::testing::differential {

struct Recipe {
  std::uint64_t seed = 0;
  // At 1 a program has some 35 nodes, and it grows about in proportion.
  std::size_t scale = 1;
  // Whether it uses the C++ of tests/support, which the `magnetar` command does not have.
  bool uses_samples = false;
  // Whether it is made for vectorised ticks, as crowd.hpp says. Then only the seed counts.
  bool is_crowd = false;
};

// It compiles without a warning, though it may well fail when it runs. Given a step budget, the
// work of each tick is bounded. Programs of different seeds can share a project and a scene.
struct Program {
  std::map<std::string, std::string> files;
  std::string entities;  // members of a scene's "entities"
  std::map<std::string, std::size_t> node_types;
};

// A line that starts so says that a program got somewhere of note, such as past a wait.
inline constexpr std::string_view mark_prefix = "> ";

Program random_program(const Recipe& recipe);

}  // namespace magnetar::testing::differential
