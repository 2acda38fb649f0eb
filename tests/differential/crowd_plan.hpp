#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "differential/dice.hpp"
#include "differential/graph.hpp"

namespace magnetar::testing::differential {

// A letter stands for each type: float, int, bool, vec3, vec2, vec4, quat, entity, the program's
// enum and struct, and an enum from C++.
inline constexpr std::string_view crowd_types = "fibvwuqeksm";

// What the parts of a crowd's program share. Its files are named for its seed:
//   Mote    the class of the crowd, whose variables are `f0`, `i1` and so on by their type
//   Extra   a component that it reads and writes, as it does Transform and Tank
//   Hub     one entity, which all of them know
//   Tools   a library
struct CrowdPlan {
  struct Function {
    std::string name;  // as `call:` takes it
    std::string params;
    char result;
    bool is_pure;
  };
  // Which other instances the code may reach.
  enum class Reach : std::uint8_t { none, steady_fields, any_field };
  // A way in which what an instance does to itself alone still matters to the others.
  enum class Trap : std::uint8_t {
    none,
    family,   // it destroys itself, and has a child in the crowd
    mourner,  // it destroys itself, and another asks whether it is valid
    counter,  // it adds to a counter that all read
    watcher,  // it sends itself an event for which another waits
  };

  explicit CrowdPlan(std::uint64_t program_seed) : seed(program_seed), dice(program_seed) {}

  [[nodiscard]] std::string named(std::string_view stem) const;
  [[nodiscard]] std::string spelling(char type) const;
  // As JSON. Now and then it is at an edge of its type.
  std::string literal(char type);
  char type() { return dice.pick(std::string_view("ffffffiiiibbvvvwuqeksm")); }
  std::string variable(char type);
  static std::size_t variable_count(char type) { return type == 'f' ? 4 : type == 'i' ? 3 : 2; }

  std::uint64_t seed;
  Dice dice;
  Names names{dice};
  // Seeds take turns at these, so that a short search meets them all.
  bool is_large = seed % 20 == 0;
  bool has_effects = seed % 20 != 3;
  bool effects_reach_others = seed % 4 == 1;
  std::size_t effect_on_others = seed / 4 % 16;
  Trap trap = seed % 4 == 2 ? Trap(1 + seed / 4 % 4) : Trap::none;
  // Those have little else that keeps a class scalar, on one thread or in turns, since that would
  // hide what they are there to try.
  bool is_mixed = !is_large && !effects_reach_others && trap == Trap::none;
  std::size_t own_effects[2] = {dice.below(is_mixed ? 16 : 12), dice.below(12)};
  bool uses_extra = dice.one_in(2);
  bool uses_tank = dice.one_in(2);
  bool uses_hub = dice.one_in(2);
  bool uses_small_fields = is_mixed && dice.one_in(4);
  bool asks_world = is_mixed && dice.one_in(4);
  // It may wait, loop freely, or have an effect on every path.
  bool is_unruly = is_mixed && dice.one_in(6);
  Reach reach = is_mixed && dice.one_in(3) ? Reach(1 + dice.below(2)) : Reach::none;
  std::size_t edge_rarity = dice.one_in(4) ? 4 : 30;
  std::vector<Function> functions;  // those written so far, so none recurses
};

}  // namespace magnetar::testing::differential
