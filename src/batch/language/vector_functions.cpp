// The functions that make vectors, or take several of their lanes together.

#include <fmt/format.h>

#include <algorithm>

#include "batch/language/functions.hpp"
#include "batch/language/refusal.hpp"

namespace magnetar::batch::language {
namespace {

Lanes apply(const Use& use, std::string_view name, std::initializer_list<Lanes> arguments) {
  return call({use.numbers, use.draws, name, arguments});
}

Lanes fold(const Use& use, Op op, const Lanes& lanes) {
  Id total = lanes[0];
  for (const Id lane : std::span(lanes).subspan(1))
    total = use.numbers.recipe.apply(op, total, lane);
  return {total};
}

Lanes floats(const Use& use, Lanes lanes) {
  for (Id& lane : lanes) {
    use.numbers.unify({&lane, 1}, use.name);
    lane = use.numbers.convert(use.numbers.real, lane);
  }
  return lanes;
}

Lanes singles(const Use& use) {
  Lanes lanes;
  for (const Lanes& argument : use.arguments) {
    if (argument.size() > 1) {
      refuse(
          fmt::format("{} takes single values, not {}", use.name, use.numbers.describe(argument)),
          "name each lane, as in v.x");
    }
    lanes.push_back(argument[0]);
  }
  return lanes;
}

Lanes make_vector(const Use& use) { return floats(use, singles(use)); }

Lanes pack(const Use& use) {
  Lanes lanes = singles(use);
  const auto is_bool = [&](Id lane) { return use.numbers.lane(lane) == Lane::boolean; };
  if (!std::ranges::all_of(lanes, is_bool)) use.numbers.unify(lanes, use.name);
  return lanes;
}

// An argument that must be a vector, as wide as the first.
Lanes vector(const Use& use, std::size_t index) {
  const Lanes& argument = use.arguments[index];
  if (argument.size() == 1 || argument.size() != use.arguments[0].size()) {
    refuse(fmt::format("{} works on vectors of one width, not on {}", use.name,
                       use.numbers.describe(argument)),
           "make a vector, as in vec3(x, y, z)");
  }
  return floats(use, argument);
}

Lanes dot_of(const Use& use, const Lanes& a, const Lanes& b) {
  return fold(use, Op::add, apply(use, "multiply", {a, b}));
}

Lanes length_of(const Use& use, const Lanes& v) { return apply(use, "sqrt", {dot_of(use, v, v)}); }

Lanes dot(const Use& use) {
  const Lanes a = vector(use, 0);
  return dot_of(use, a, vector(use, 1));
}

Lanes length(const Use& use) { return length_of(use, vector(use, 0)); }

Lanes length_squared(const Use& use) { return dot_of(use, vector(use, 0), vector(use, 0)); }

Lanes distance(const Use& use) {
  const Lanes from = vector(use, 0);
  return length_of(use, apply(use, "subtract", {vector(use, 1), from}));
}

Lanes normalize(const Use& use) {
  const Lanes v = vector(use, 0);
  const Lanes size = length_of(use, v);
  const Lanes zero{use.numbers.constant(0)};
  return apply(use, "where",
               {apply(use, "equals", {size, zero}), zero, apply(use, "divide", {v, size})});
}

Lanes cross(const Use& use) {
  const Lanes a = vector(use, 0);
  const Lanes b = vector(use, 1);
  if (a.size() != 3) refuse("cross works on vectors of 3", "make one, as in vec3(v.x, v.y, 0)");
  return apply(use, "subtract",
               {apply(use, "multiply", {{a[1], a[2], a[0]}, {b[2], b[0], b[1]}}),
                apply(use, "multiply", {{a[2], a[0], a[1]}, {b[1], b[2], b[0]}})});
}

template <Op op>
Lanes of_bools(const Use& use) {
  const Lanes& lanes = use.arguments[0];
  if (use.numbers.lane(lanes[0]) == Lane::boolean) return fold(use, op, lanes);
  refuse(fmt::format("{} works on bools, not on {}", use.name, use.numbers.describe(lanes)),
         "compare it with something, to get bools");
}

Lanes equals(const Use& use) {
  return fold(use, Op::both, use.each_lane(2, [&](std::span<Id> v) {
    return use.numbers.compare(Op::equal, v[0], v[1], use.name);
  }));
}

Lanes not_equals(const Use& use) { return apply(use, "not", {equals(use)}); }

}  // namespace

std::vector<Function> vector_functions() {
  return {{"vec2", 2, 2, make_vector},
          {"vec3", 3, 3, make_vector},
          {"vec4", 4, 4, make_vector},
          {"make_vec3", 3, 3, make_vector},
          {"pack", 2, ValueType::most_lanes, pack},
          {"dot", 2, 2, dot},
          {"cross", 2, 2, cross},
          {"length", 1, 1, length},
          {"length_squared", 1, 1, length_squared},
          {"distance", 2, 2, distance},
          {"normalize", 1, 1, normalize},
          {"all", 1, 1, of_bools<Op::both>},
          {"any", 1, 1, of_bools<Op::either>},
          {"equals", 2, 2, equals},
          {"not_equals", 2, 2, not_equals}};
}

}  // namespace magnetar::batch::language
