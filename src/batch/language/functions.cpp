// The functions that work lane by lane, and the table of them all.

#include "batch/language/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "batch/compound.hpp"
#include "batch/language/refusal.hpp"
#include "core/suggest.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::batch::language {
namespace {

using Ids = std::span<Id>;

// What the arguments are made into, before the function sees them.
enum class Takes : std::uint8_t { anything, numbers, floats, bools };

void prepare(const Use& use, Takes takes, Ids values) {
  Numbers& numbers = use.numbers;
  for (Id& value : values) {
    const bool is_bool = numbers.lane(value) == Lane::boolean;
    if (takes == Takes::bools && !is_bool) {
      refuse(fmt::format("{} works on bools, not on {}", use.name, numbers.describe({value})),
             "compare it with something, to get a bool");
    }
    if (takes == Takes::floats && !is_bool) value = numbers.convert(numbers.real, value);
  }
  if (takes == Takes::numbers || takes == Takes::floats) numbers.unify(values, use.name);
}

using Operation = std::function<Id(Numbers&, Ids)>;

Function lanewise(std::string_view name, std::size_t count, Takes takes, Operation operation) {
  return {name, count, count, [count, takes, operation = std::move(operation)](const Use& use) {
            return use.each_lane(count, [&](Ids values) {
              prepare(use, takes, values);
              return operation(use.numbers, values);
            });
          }};
}

Function primitive(std::string_view name, Takes takes, Op op) {
  return lanewise(name, info_of(op).operands, takes, [op](Numbers& numbers, Ids v) {
    return numbers.recipe.apply(op, v[0], v.size() > 1 ? v[1] : Id::none);
  });
}

Function unary(std::string_view name, Takes takes, Id (*compound)(Recipe&, Id)) {
  return lanewise(name, 1, takes, [=](Numbers& n, Ids v) { return compound(n.recipe, v[0]); });
}

Function binary(std::string_view name, Takes takes, Id (*compound)(Recipe&, Id, Id)) {
  return lanewise(name, 2, takes,
                  [=](Numbers& n, Ids v) { return compound(n.recipe, v[0], v[1]); });
}

Function ternary(std::string_view name, Takes takes, Id (*compound)(Recipe&, Id, Id, Id)) {
  return lanewise(name, 3, takes,
                  [=](Numbers& n, Ids v) { return compound(n.recipe, v[0], v[1], v[2]); });
}

Function comparison(std::string_view name, Op op, bool is_reversed) {
  return lanewise(name, 2, Takes::anything, [=](Numbers& numbers, Ids v) {
    return numbers.compare(op, v[is_reversed ? 1 : 0], v[is_reversed ? 0 : 1], name);
  });
}

Function conversion(std::string_view name, Lane to) {
  return lanewise(name, 1, Takes::anything, [to](Numbers& numbers, Ids v) {
    return numbers.loaded(numbers.cast(to == Lane::f64 ? numbers.real : to, v[0]));
  });
}

Function reinterpretation(std::string_view name, Lane to) {
  return lanewise(name, 1, Takes::numbers, [=](Numbers& numbers, Ids v) {
    if (!is_float(numbers.lane(v[0]))) return numbers.convert(to, v[0]);
    refuse(fmt::format("{} works on integers, not on a float", name), "use to_int or to_unsigned");
  });
}

Function constant(std::string_view name, double value) {
  return {name, 0, 0, [value](const Use& use) { return Lanes{use.numbers.constant(value)}; }};
}

Id differs(Recipe& recipe, Id a, Id b) {
  return recipe.apply(Op::invert, recipe.apply(Op::equal, a, b));
}

Id is_nan(Recipe& recipe, Id value) { return differs(recipe, value, value); }

Id absolute(Recipe& recipe, Id value) {
  return recipe[value].lane == Lane::u64 ? value : recipe.apply(Op::abs, value);
}

// `min` and `max` already give their first operand if that is NaN.
template <Op op>
Id keeping_nan(Recipe& recipe, Id a, Id b) {
  const Id plain = recipe.apply(op, a, b);
  return is_float(recipe[b].lane) ? recipe.select(is_nan(recipe, b), b, plain) : plain;
}

// Whether truncating has rounded the quotient up, going by what it left.
Id was_rounded_up(Recipe& recipe, Id rest, Id divisor) {
  const Id zero = recipe.constant_like(rest, 0);
  return recipe.apply(
      Op::both, differs(recipe, rest, zero),
      differs(recipe, recipe.apply(Op::less, rest, zero), recipe.apply(Op::less, divisor, zero)));
}

Id floor_modulo(Recipe& recipe, Id a, Id b) {
  const Id rest = recipe.apply(Op::modulo, a, b);
  if (recipe[a].lane == Lane::u64) return rest;
  const Id floored =
      recipe.select(was_rounded_up(recipe, rest, b), recipe.apply(Op::add, rest, b), rest);
  return is_float(recipe[a].lane) ? recipe.apply(Op::copy_sign, floored, b) : floored;
}

// Of floats it agrees with `floor_modulo`, as floor(a / b) would not: 1 // 0.1 is 9.
Id floor_divide(Recipe& recipe, Id a, Id b) {
  const Id quotient = recipe.apply(Op::divide, a, b);
  if (recipe[a].lane == Lane::u64) return quotient;
  const Id zero = recipe.constant_like(a, 0);
  const Id one = recipe.constant_like(a, 1);
  const Id rest = recipe.apply(Op::modulo, a, b);
  const Id excess = recipe.select(was_rounded_up(recipe, rest, b), one, zero);
  if (recipe[a].lane == Lane::i64) return recipe.apply(Op::subtract, quotient, excess);

  const Id multiple = recipe.apply(Op::subtract, a, rest);
  const Id nearly = recipe.apply(Op::subtract, recipe.apply(Op::divide, multiple, b), excess);
  const Id below = recipe.apply(Op::floor, nearly);
  const Id is_nearer_above = recipe.apply(Op::less, recipe.constant_like(a, 0.5),
                                          recipe.apply(Op::subtract, nearly, below));
  const Id whole = recipe.select(is_nearer_above, recipe.apply(Op::add, below, one), below);
  return recipe.select(recipe.apply(Op::equal, b, zero), quotient,
                       recipe.apply(Op::copy_sign, whole, quotient));
}

Id where(Numbers& numbers, Ids v) {
  if (numbers.lane(v[0]) != Lane::boolean) {
    refuse(fmt::format("the condition is {}, but must be a bool", numbers.describe({v[0]})),
           "compare it with something");
  }
  if (numbers.lane(v[1]) != numbers.lane(v[2])) {
    if (numbers.lane(v[1]) == Lane::boolean || numbers.lane(v[2]) == Lane::boolean) {
      refuse("one choice is a bool, and the other a number", "to_int(condition) is 0 or 1");
    }
    numbers.unify(v.subspan(1), "where");
  }
  return numbers.select(v[0], v[1], v[2]);
}

std::vector<Function> make_table() {
  using enum Takes;
  std::vector<Function> all{
      primitive("add", numbers, Op::add),
      primitive("subtract", numbers, Op::subtract),
      primitive("multiply", numbers, Op::multiply),
      primitive("divide", numbers, Op::divide),
      primitive("modulo", numbers, Op::modulo),
      primitive("pow", numbers, Op::pow),
      primitive("negate", numbers, Op::negate),
      primitive("min", numbers, Op::min),
      primitive("max", numbers, Op::max),
      binary("minimum", numbers, keeping_nan<Op::min>),
      binary("maximum", numbers, keeping_nan<Op::max>),
      binary("floor_divide", numbers, floor_divide),
      binary("floor_modulo", numbers, floor_modulo),
      unary("abs", numbers, absolute),
      unary("sign", numbers, batch::sign),
      ternary("clamp", numbers, batch::clamp),

      primitive("sqrt", floats, Op::sqrt),
      primitive("floor", floats, Op::floor),
      primitive("ceil", floats, Op::ceil),
      primitive("truncate", floats, Op::truncate),
      primitive("round_even", floats, Op::round_even),
      unary("round", floats, batch::round),
      unary("fract", floats, fraction),
      ternary("lerp", floats, batch::lerp),
      primitive("sin", floats, Op::sin),
      primitive("cos", floats, Op::cos),
      primitive("tan", floats, Op::tan),
      primitive("asin", floats, Op::asin),
      primitive("acos", floats, Op::acos),
      primitive("atan", floats, Op::atan),
      primitive("atan2", floats, Op::atan2),
      primitive("exp", floats, Op::exp),
      primitive("exp2", floats, Op::exp2),
      primitive("ln", floats, Op::ln),
      primitive("log2", floats, Op::log2),
      primitive("log10", floats, Op::log10),
      primitive("copy_sign", floats, Op::copy_sign),
      unary("is_nan", floats, is_nan),
      unary("is_finite", floats, is_finite),

      comparison("equals_each", Op::equal, false),
      comparison("less_than", Op::less, false),
      comparison("less_equal", Op::less_equal, false),
      comparison("greater_than", Op::less, true),
      comparison("greater_equal", Op::less_equal, true),
      primitive("and", bools, Op::both),
      primitive("or", bools, Op::either),
      primitive("not", bools, Op::invert),
      binary("xor", bools, differs),
      lanewise("where", 3, anything, where),

      conversion("to_float", Lane::f64),
      conversion("to_f32", Lane::f32),
      conversion("to_int", Lane::i64),
      conversion("to_unsigned", Lane::u64),
      conversion("to_bool", Lane::boolean),
      reinterpretation("wrap_int", Lane::i64),
      reinterpretation("wrap_unsigned", Lane::u64),

      constant("pi", maths::pi),
      constant("tau", maths::tau),
      constant("inf", std::numeric_limits<double>::infinity()),
      constant("nan", std::numeric_limits<double>::quiet_NaN()),

      // As formulas spell them.
      lanewise("select", 3, anything, where),
      primitive("power", floats, Op::pow),
      primitive("natural_log", floats, Op::ln),
      unary("fraction", floats, fraction),
      constant("infinity", std::numeric_limits<double>::infinity()),
  };
  all.append_range(vector_functions());
  all.append_range(random_functions());
  return all;
}

const std::vector<Function>& table() {
  static const std::vector<Function> all = make_table();
  return all;
}

}  // namespace

Lanes Use::each_lane(std::size_t count, const std::function<Id(std::span<Id>)>& operation) const {
  std::size_t width = 1;
  for (const Lanes& argument : arguments.first(count)) {
    if (argument.size() > 1 && width > 1 && argument.size() != width) {
      refuse(fmt::format("{} is given vectors of {} and of {}", name, width, argument.size()),
             "make one from the other's lanes, as in vec2(v.x, v.z)");
    }
    width = std::max(width, argument.size());
  }
  Lanes result;
  for (std::size_t lane = 0; lane < width; ++lane) {
    Lanes values;
    for (const Lanes& argument : arguments.first(count)) {
      values.push_back(argument[argument.size() == 1 ? 0 : lane]);
    }
    result.push_back(operation(values));
  }
  return result;
}

bool is_function(std::string_view name) {
  return std::ranges::contains(table(), name, &Function::name);
}

Lanes call(const Use& use) {
  const auto found = std::ranges::find(table(), use.name, &Function::name);
  if (found == table().end()) {
    std::vector<std::string> names;
    for (const Function& function : table()) names.emplace_back(function.name);
    refuse(fmt::format("unknown function '{}'", use.name),
           use.name == "log" ? "write ln, log2 or log10"
                             : suggest(use.name, names, "docs/batch.md lists the functions"));
  }
  const std::size_t given = use.arguments.size();
  if (given < found->least || given > found->most) {
    const std::string count = found->least == found->most
                                  ? std::to_string(found->most)
                                  : fmt::format("{} to {}", found->least, found->most);
    refuse(fmt::format("{} takes {} argument{}, but is given {}", use.name, count,
                       count == "1" ? "" : "s", given),
           "docs/batch.md lists the functions");
  }
  return found->make(use);
}

}  // namespace magnetar::batch::language
