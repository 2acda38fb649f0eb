#include "blueprint/vectorize/standard_nodes.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "batch/compound.hpp"

// Each form follows its node's function operation by operation, on four f64 lanes as maths::Vec4d
// has. Even adding the lanes that are 0 matters, since it turns -0 into 0.
namespace magnetar::vectorize {
namespace {

using batch::Lane;
using batch::Op;
using batch::Recipe;
using Four = std::array<Id, 4>;

// One call of a node.
struct Form {
  [[nodiscard]] Id op(Op operation, Id a, Id b = Id::none) const {
    return recipe.apply(operation, a, b);
  }
  [[nodiscard]] Id number(double value) const { return recipe.constant(value); }
  [[nodiscard]] Id one(std::size_t input) const { return inputs[input][0]; }

  // An int stays one.
  [[nodiscard]] Four four(std::size_t input) const {
    const bool is_int = recipe[one(input)].lane == Lane::i64;
    Four lanes;
    lanes.fill(is_int ? one(input) : number(0));
    for (std::size_t i = 0; i < inputs[input].size() && !is_int; ++i)
      lanes[i] = recipe.convert(Lane::f64, inputs[input][i]);
    return lanes;
  }
  template <class Operation, class... Operands>
  [[nodiscard]] static Four each(Operation operation, const Operands&... v) {
    Four lanes;
    for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = operation(v[i]...);
    return lanes;
  }
  [[nodiscard]] Four by(Op operation, const Four& v, Id scalar) const {
    return each([&](Id lane) { return op(operation, lane, scalar); }, v);
  }
  [[nodiscard]] Four minus(const Four& a, const Four& b) const {
    return each([&](Id x, Id y) { return op(Op::subtract, x, y); }, a, b);
  }
  [[nodiscard]] Four gap() const { return minus(four(1), four(0)); }
  [[nodiscard]] Id dot(const Four& a, const Four& b) const {
    Id sum = op(Op::multiply, a[0], b[0]);
    for (std::size_t i = 1; i < a.size(); ++i) sum = op(Op::add, sum, op(Op::multiply, a[i], b[i]));
    return sum;
  }
  [[nodiscard]] Id length(const Four& v) const { return op(Op::sqrt, dot(v, v)); }
  [[nodiscard]] Four unless_zero(const Four& tested, const Four& v) const {
    const Id is_zero = op(Op::equal, dot(tested, tested), number(0));
    return each([&](Id lane) { return recipe.select(is_zero, number(0), lane); }, v);
  }
  [[nodiscard]] Four normalized(const Four& v) const {
    return unless_zero(v, by(Op::divide, v, length(v)));
  }
  [[nodiscard]] Four projected(const Four& v, const Four& onto) const {
    return unless_zero(onto, by(Op::multiply, onto, op(Op::divide, dot(v, onto), dot(onto, onto))));
  }
  [[nodiscard]] Four cross() const {
    const Four a = four(0);
    const Four b = four(1);
    const auto lane = [&](std::size_t i, std::size_t j) {
      const Id first = op(Op::multiply, a[i], b[j]);
      return op(Op::subtract, first, op(Op::multiply, a[j], b[i]));
    };
    return {lane(1, 2), lane(2, 0), lane(0, 1), number(0)};
  }
  [[nodiscard]] Four blend(Id alpha) const {
    return each([&](Id from, Id to) { return batch::lerp(recipe, from, to, alpha); }, four(0),
                four(1));
  }
  [[nodiscard]] Id clamp(Id value, double low, double high) const {
    return batch::clamp(recipe, value, number(low), number(high));
  }
  [[nodiscard]] Id inverse_lerp(Id from, Id to, Id value) const {
    const Id step = recipe.select(op(Op::less, value, from), number(0), number(1));
    const Id span = op(Op::subtract, to, from);
    return recipe.select(op(Op::equal, from, to), step,
                         op(Op::divide, op(Op::subtract, value, from), span));
  }

  // As a vector of so many lanes, or as the first input is.
  [[nodiscard]] Ids narrowed(const Four& lanes, std::size_t count) const {
    Ids parts;
    for (std::size_t i = 0; i < count; ++i) parts.push_back(recipe.convert(Lane::f32, lanes[i]));
    return parts;
  }
  [[nodiscard]] Ids alike(const Four& lanes) const {
    return inputs[0].size() == 1 ? Ids{lanes[0]} : narrowed(lanes, inputs[0].size());
  }

  Recipe& recipe;
  std::span<const Ids> inputs;
};

using Lowering = Ids (*)(const Form& f);

template <Op Operation>
Ids direct(const Form& f) {
  return {f.op(Operation, f.one(0), f.inputs.size() > 1 ? f.one(1) : Id::none)};
}

Ids make_vector(const Form& f) {
  Ids parts;
  for (const Ids& input : f.inputs) parts.push_back(f.recipe.convert(Lane::f32, input[0]));
  return parts;
}

Ids break_vector(const Form& f) {
  const Four lanes = f.four(0);
  return {lanes.begin(), lanes.begin() + std::ssize(f.inputs[0])};
}

template <std::size_t Index>
Ids with_lane(const Form& f) {
  Ids parts = f.inputs[0];
  parts[Index] = f.recipe.convert(Lane::f32, f.one(1));
  return parts;
}

Ids move_towards(const Form& f) {
  const Id step = f.op(Op::max, f.one(2), f.number(0));
  if (f.inputs[0].size() == 1) {
    const Id low = f.op(Op::subtract, f.one(0), step);
    return {batch::clamp(f.recipe, f.one(1), low, f.op(Op::add, f.one(0), step))};
  }
  const Id gap = f.length(f.gap());
  const Id share = f.op(Op::divide, step, gap);
  return f.alike(f.blend(f.recipe.select(f.op(Op::less_equal, gap, step), f.number(1), share)));
}

Ids clamp_length(const Form& f) {
  const Id length = batch::clamp(f.recipe, f.length(f.four(0)), f.one(1), f.one(2));
  return f.alike(f.by(Op::multiply, f.normalized(f.four(0)), f.op(Op::max, length, f.number(0))));
}

Ids smoothstep(const Form& f) {
  const Id t = f.clamp(f.inverse_lerp(f.one(0), f.one(1), f.one(2)), 0, 1);
  const Id rest = f.op(Op::subtract, f.number(3), f.op(Op::multiply, f.number(2), t));
  return {f.op(Op::multiply, f.op(Op::multiply, t, t), rest)};
}

const std::map<std::string_view, Lowering>& lowerings() {
  using F = const Form&;
  static const std::map<std::string_view, Lowering> all{
      {"ceil", direct<Op::ceil>},
      {"truncate", direct<Op::truncate>},
      {"power", direct<Op::pow>},
      {"exp", direct<Op::exp>},
      {"natural_log", direct<Op::ln>},
      {"log2", direct<Op::log2>},
      {"log10", direct<Op::log10>},
      {"tan", direct<Op::tan>},
      {"atan", direct<Op::atan>},
      {"atan2", direct<Op::atan2>},
      {"asin", [](F f) { return Ids{f.op(Op::asin, f.clamp(f.one(0), -1, 1))}; }},
      {"acos", [](F f) { return Ids{f.op(Op::acos, f.clamp(f.one(0), -1, 1))}; }},
      {"round", [](F f) { return Ids{batch::round(f.recipe, f.one(0))}; }},
      {"fraction", [](F f) { return Ids{batch::fraction(f.recipe, f.one(0))}; }},
      {"is_nan", [](F f) { return Ids{f.op(Op::invert, f.op(Op::equal, f.one(0), f.one(0)))}; }},
      {"xor", [](F f) { return Ids{f.op(Op::invert, f.op(Op::equal, f.one(0), f.one(1)))}; }},
      {"sign",
       [](F f) {
         return f.alike(Form::each([&](Id x) { return batch::sign(f.recipe, x); }, f.four(0)));
       }},
      {"clamp",
       [](F f) {
         const auto clamp = [&](Id x, Id low, Id high) {
           return batch::clamp(f.recipe, x, low, high);
         };
         return f.alike(Form::each(clamp, f.four(0), f.four(1), f.four(2)));
       }},
      {"lerp", [](F f) { return f.alike(f.blend(f.one(2))); }},
      {"inverse_lerp", [](F f) { return Ids{f.inverse_lerp(f.one(0), f.one(1), f.one(2))}; }},
      {"smoothstep", smoothstep},
      {"move_towards", move_towards},

      {"make_vec2", make_vector},
      {"make_vec4", make_vector},
      {"break_vec2", break_vector},
      {"break_vec4", break_vector},
      {"with_x", with_lane<0>},
      {"with_y", with_lane<1>},
      {"with_z", with_lane<2>},
      {"dot", [](F f) { return Ids{f.dot(f.four(0), f.four(1))}; }},
      {"cross", [](F f) { return f.alike(f.cross()); }},
      {"cross_2d", [](F f) { return Ids{f.cross()[2]}; }},
      {"length", [](F f) { return Ids{f.length(f.four(0))}; }},
      {"length_squared", [](F f) { return Ids{f.dot(f.four(0), f.four(0))}; }},
      {"distance", [](F f) { return Ids{f.length(f.gap())}; }},
      {"distance_squared", [](F f) { return Ids{f.dot(f.gap(), f.gap())}; }},
      {"normalize", [](F f) { return f.alike(f.normalized(f.four(0))); }},
      {"direction_to", [](F f) { return f.alike(f.normalized(f.gap())); }},
      {"with_length",
       [](F f) { return f.alike(f.by(Op::multiply, f.normalized(f.four(0)), f.one(1))); }},
      {"clamp_length", clamp_length},
      {"project", [](F f) { return f.alike(f.projected(f.four(0), f.four(1))); }},
      {"project_on_plane",
       [](F f) { return f.alike(f.minus(f.four(0), f.projected(f.four(0), f.four(1)))); }},
      {"reflect",
       [](F f) {
         return f.alike(f.minus(
             f.four(0), f.by(Op::multiply, f.projected(f.four(0), f.four(1)), f.number(2))));
       }},
  };
  return all;
}

}  // namespace

std::optional<Ids> lower_standard_node(const NodeInfo& node, const TypeInfo& type,
                                       std::span<const Ids> inputs, Recipe& recipe) {
  const auto found = lowerings().find(node.name);
  const bool is_numeric = type.is_number() || type.is_lanewise() || type.kind == TypeKind::boolean;
  if (found == lowerings().end() || !is_standard(node) || !is_numeric) return std::nullopt;
  return found->second({recipe, inputs});
}

Reach reach_of(const NodeInfo& node) {
  static const std::map<std::string_view, Reach> all{
      {"is_valid", Reach::asks_from_any_thread},
      {"find_by_name", Reach::asks},
      {"counter_get", Reach::asks},
      {"is_paused", Reach::asks},
      {"time_scale", Reach::asks},
      {"log", Reach::tells},
      {"print_if", Reach::tells},
      {"quit", Reach::tells},
      {"counter_add", Reach::changes},
      {"counter_set", Reach::changes},
      {"spawn", Reach::changes},
      {"spawn_at", Reach::changes},
      {"destroy", Reach::destroys},
  };
  const auto found = all.find(node.name);
  return found != all.end() && is_standard(node) ? found->second : Reach::unknown;
}

}  // namespace magnetar::vectorize
