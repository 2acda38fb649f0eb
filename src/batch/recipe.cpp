#include "batch/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "batch/machine.hpp"

namespace magnetar::batch {
namespace {

// By the very handlers that would have run.
Scalar fold(Recipe::Value value, const Recipe& recipe) {
  Recipe alone;
  std::vector<Scalar> arguments;
  const auto operand = [&](Id id) {
    if (id == Id::none) return id;
    arguments.push_back(recipe[id].detail);
    return alone.parameter(recipe[id].lane, {});
  };
  const Id a = operand(value.a);
  const Id b = operand(value.b);
  alone.output(value.op == Op::convert ? alone.convert(value.lane, a)
                                       : alone.apply(value.op, a, b));
  const Kernel kernel(alone, 0);
  Machine machine(kernel, nullptr);
  machine.start(arguments);
  machine.run_alone();
  return machine.output(0, 0);
}

// Floats are left out: which NaN comes out of two depends on their order.
bool commutes(Op op, Lane lane) {
  return op == Op::equal || (!is_float(lane) && (op == Op::add || op == Op::multiply));
}

}  // namespace

Recipe::Recipe(std::vector<Value> values, std::vector<Effect> effects, std::vector<Call> calls,
               std::vector<std::string> parameter_names)
    : values_(std::move(values)),
      effects_(std::move(effects)),
      calls_(std::move(calls)),
      parameter_names_(std::move(parameter_names)),
      output_count_(
          static_cast<std::size_t>(std::ranges::count(effects_, Op::output, &Effect::op))) {
  for (std::size_t i = 0; i < values_.size(); ++i) known_.emplace(values_[i], static_cast<Id>(i));
}

Id Recipe::add(Value value) {
  bool is_constant = value.a != Id::none && (value.op <= Op::before || value.op == Op::convert);
  if (value.op != Op::argument)
    value.is_uniform = value.op != Op::load && value.op != Op::entity && value.op != Op::present;
  for (const Id operand : {value.a, value.b, value.c}) {
    if (operand == Id::none) continue;
    value.is_uniform = value.is_uniform && (*this)[operand].is_uniform;
    is_constant = is_constant && (*this)[operand].op == Op::constant;
  }
  if (is_constant) return constant(value.lane, fold(value, *this));
  const auto [entry, is_new] = known_.try_emplace(value, static_cast<Id>(values_.size()));
  if (is_new) values_.push_back(value);
  return entry->second;
}

Id Recipe::constant(Lane lane, Scalar bits) {
  return add({.op = Op::constant, .lane = lane, .detail = bits});
}

Id Recipe::constant_like(Id other, double number) {
  switch (const Lane lane = (*this)[other].lane) {
    case Lane::f32: return constant(static_cast<float>(number));
    case Lane::f64: return constant(number);
    default: return constant(lane, scalar(static_cast<std::int64_t>(number)));
  }
}

std::optional<Scalar> Recipe::constant_of(Id id) const {
  return (*this)[id].op == Op::constant ? std::optional((*this)[id].detail) : std::nullopt;
}

Id Recipe::parameter(Lane lane, std::string name) {
  parameter_names_.push_back(std::move(name));
  return add({.op = Op::parameter, .lane = lane, .detail = parameter_names_.size() - 1});
}

Id Recipe::load(Field field, std::string name) {
  if (!name.empty()) field_names_.emplace(field, std::move(name));
  return add({.op = Op::load, .lane = lane_of(field.stored), .field = field});
}

Id Recipe::entity() { return add({.op = Op::entity, .lane = Lane::u64}); }

Id Recipe::present(std::uint32_t source) {
  return add({.op = Op::present, .lane = Lane::boolean, .field = {source}});
}

std::string Recipe::name_of(Field field) const {
  const auto found = field_names_.find(field);
  return found != field_names_.end() ? found->second : fmt::format("#{}", field.source);
}

// Enough for the masks of branches that part and meet again to come out as they went in.
Id Recipe::simplify_logic(Op op, Id a, Id b) {
  const bool absorbing = op == Op::either;
  const auto are_opposed = [&](Id x, Id y) {
    return ((*this)[x].op == Op::invert && (*this)[x].a == y) ||
           ((*this)[y].op == Op::invert && (*this)[y].a == x);
  };
  if (a == b) return a;
  if (are_opposed(a, b)) return constant(absorbing);
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (const auto known = constant_of(one)) return (*known != 0) == absorbing ? one : other;
    const Value inner = (*this)[other];
    if ((inner.op == Op::both || inner.op == Op::either) && (inner.a == one || inner.b == one))
      return inner.op == op ? other : one;
    if (op == Op::either && inner.op == Op::both && are_opposed(one, inner.a))
      return apply(op, one, inner.b);
  }
  const Value left = (*this)[a];
  const Value right = (*this)[b];
  if (op == Op::either && left.op == Op::both && right.op == Op::both && left.a == right.a)
    return apply(Op::both, left.a, apply(Op::either, left.b, right.b));
  return add({.op = op, .lane = Lane::boolean, .a = a, .b = b});
}

Id Recipe::apply(Op op, Id a, Id b) {
  const Value first = (*this)[a];
  assert(can_apply(op, first.lane) && (b == Id::none) == (info_of(op).operands == 1));
  assert(b == Id::none || (*this)[b].lane == first.lane);
  if (op == Op::both || op == Op::either) return simplify_logic(op, a, b);
  if ((op == Op::invert || op == Op::negate) && first.op == op) return first.a;
  if (commutes(op, first.lane) && b < a) std::swap(a, b);
  const Lane lane = is_comparison(op) ? Lane::boolean : op == Op::unit ? Lane::f64 : first.lane;
  return add({.op = op, .lane = lane, .a = a, .b = b});
}

Id Recipe::select(Id condition, Id if_true, Id if_false) {
  const Lane lane = (*this)[if_true].lane;
  assert((*this)[condition].lane == Lane::boolean && (*this)[if_false].lane == lane);
  if (if_true == if_false) return if_true;
  if (const auto known = constant_of(condition)) return *known != 0 ? if_true : if_false;
  if ((*this)[condition].op == Op::invert) return select((*this)[condition].a, if_false, if_true);
  if (lane == Lane::boolean) {
    const Id where_true = apply(Op::both, condition, if_true);
    return apply(Op::either, where_true, apply(Op::both, apply(Op::invert, condition), if_false));
  }
  const auto arm = [&](Id id, Id Value::* side) {
    return (*this)[id].op == Op::select && (*this)[id].c == condition ? (*this)[id].*side : id;
  };
  return add({.op = Op::select,
              .lane = lane,
              .a = arm(if_true, &Value::a),
              .b = arm(if_false, &Value::b),
              .c = condition});
}

Id Recipe::convert(Lane lane, Id value) {
  const Value from = (*this)[value];
  assert(lane != Lane::boolean && from.lane != Lane::boolean);
  if (from.lane == lane) return value;
  const bool lost_nothing = from.op == Op::convert && (*this)[from.a].lane == lane &&
                            (is_float(lane) ? from.lane == Lane::f64 : !is_float(from.lane));
  if (lost_nothing) return from.a;
  if (from.lane == Lane::f32 && lane != Lane::f64) value = convert(Lane::f64, value);
  return add({.op = Op::convert, .lane = lane, .a = value});
}

Id Recipe::call(Call callee, std::span<const std::pair<Field, Id>> arguments, Id mask) {
  // A record is filled all in the prologue, or all for each tile.
  const bool is_uniform = (callee.is_harmless || (*this)[mask].is_uniform) &&
                          std::ranges::all_of(arguments, [&](const auto& argument) {
                            return (*this)[argument.second].is_uniform;
                          });
  if (is_uniform && callee.is_harmless) mask = constant(true);
  const Scalar number = calls_.size();
  calls_.push_back(std::move(callee));
  Id last = Id::none;
  for (const auto& [field, value] : arguments) {
    assert((*this)[value].lane == lane_of(field.stored));
    last = add(
        {Op::argument, lane_of(field.stored), value, last, Id::none, field, number, is_uniform});
  }

  return add({.op = Op::call, .lane = Lane::boolean, .a = mask, .b = last, .detail = number});
}

Id Recipe::result(Id call, Field field) {
  return add({.op = Op::result,
              .lane = lane_of(field.stored),
              .a = call,
              .field = field,
              .detail = (*this)[call].detail});
}

void Recipe::store(Field field, Id value, Id mask, std::string name) {
  assert((*this)[value].lane == lane_of(field.stored));
  if (mask == Id::none) mask = constant(true);
  if (constant_of(mask) == scalar(false)) return;
  if (!name.empty()) field_names_.emplace(field, std::move(name));
  effects_.push_back({Op::store, field, value, mask});
}

void Recipe::mark(std::uint32_t source, Id mask) {
  if (mask == Id::none) mask = constant(true);
  if (constant_of(mask) != scalar(false)) effects_.push_back({Op::mark, {source}, Id::none, mask});
}

std::size_t Recipe::output(Id value) {
  effects_.push_back({Op::output, {}, value, Id::none});
  return output_count_++;
}

}  // namespace magnetar::batch
