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
  // Each program has only some of these, since one may be enough to keep its class scalar.
  bool is_large = seed % 20 == 0;
  bool uses_extra = dice.one_in(2);
  bool uses_tank = dice.one_in(2);
  bool uses_small_fields = !is_large && dice.one_in(5);
  bool uses_hub = dice.one_in(2);
  bool has_effects = !dice.one_in(6);
  // A large crowd is there to be run on threads, which most of these prevent.
  bool effects_reach_others = !is_large && dice.one_in(3);
  bool asks_world = !is_large && dice.one_in(5);
  // Its effects are of these kinds alone. With more, one that is known to reach other instances
  // would hide one that is wrongly thought not to.
  std::size_t own_effects[2] = {dice.below(is_large ? 12 : 16), dice.below(12)};
  std::size_t effect_on_others = dice.below(16);
  // It may wait, loop freely, or have an effect on every path.
  bool is_unruly = !is_large && dice.one_in(8);
  Reach reach = is_large || dice.one_in(2) ? Reach::none
                : dice.one_in(4)           ? Reach::any_field
                                           : Reach::steady_fields;
  std::size_t edge_rarity = dice.one_in(4) ? 4 : 30;
  std::vector<Function> functions;  // those written so far, so none recurses
};

}  // namespace magnetar::testing::differential
