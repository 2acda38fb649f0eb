#include "batch/language/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "batch/compound.hpp"
#include "batch/language/refusal.hpp"

namespace magnetar::batch::language {

std::string Numbers::describe(const Lanes& value) const {
  constexpr std::string_view names[] = {"float", "float", "int", "u64", "bool"};
  const std::string_view name = names[std::to_underlying(lane(value[0]))];
  if (value.size() > 1) return fmt::format("a vector of {} {}s", value.size(), name);
  return fmt::format("{} {}", name == "int" ? "an" : "a", name);
}

bool Numbers::cannot_be_negative(Id value) const {
  if (const auto bits = recipe.constant_of(value)) return static_cast<std::int64_t>(*bits) >= 0;
  const Recipe::Value& made = recipe[value];
  return naturals_.contains(value) || (made.op == Op::load && made.field.stored == Stored::u32);
}

Id Numbers::cast(Lane to, Id value) {
  const Lane from = lane(value);
  if (from == to) return value;
  if (to == Lane::boolean) {
    return recipe.apply(Op::invert, recipe.apply(Op::equal, value, recipe.constant_like(value, 0)));
  }
  if (from == Lane::boolean) {
    return select(value, convert(to, recipe.constant(1.0)), convert(to, recipe.constant(0.0)));
  }
  if (from == Lane::u64 && to == Lane::i64) {
    value = recipe.apply(Op::min, value, recipe.constant(std::uint64_t{INT64_MAX}));
  } else if (from == Lane::i64 && to == Lane::u64 && !cannot_be_negative(value)) {
    value = recipe.apply(Op::max, value, recipe.constant(std::int64_t{0}));
  }
  return recipe.convert(to, value);
}

void Numbers::unify(std::span<Id> values, std::string_view operation) {
  const auto has = [&](Lane wanted) {
    return std::ranges::any_of(values, [&](Id value) { return lane(value) == wanted; });
  };
  if (has(Lane::boolean)) {
    refuse(fmt::format("{} works on numbers, not on a bool", operation),
           "to_int(condition) is 0 or 1; or write where(condition, if_true, if_false)");
  }
  const Lane common = has(real) ? real : has(Lane::u64) ? Lane::u64 : Lane::i64;
  for (Id& value : values) {
    if (common == Lane::u64 && lane(value) == Lane::i64 && !cannot_be_negative(value)) {
      refuse(fmt::format("{} mixes a u64 with an int that may be negative", operation),
             "convert one, with to_int, to_unsigned or to_float");
    }
    value = convert(common, value);
  }
}

Id Numbers::compare(Op op, Id a, Id b, std::string_view operation) {
  if (op == Op::equal && (lane(a) == Lane::boolean || lane(b) == Lane::boolean)) {
    if (lane(a) == lane(b)) return recipe.apply(op, a, b);
    refuse("a bool cannot be compared with a number", "to_int(condition) is 0 or 1");
  }
  const bool is_first_signed = lane(a) == Lane::i64 && lane(b) == Lane::u64;
  if (is_first_signed || (lane(a) == Lane::u64 && lane(b) == Lane::i64)) {
    const Id is_negative =
        recipe.apply(Op::less, is_first_signed ? a : b, recipe.constant(std::int64_t{0}));
    const Id by_bits = recipe.apply(op, convert(Lane::u64, a), convert(Lane::u64, b));
    return is_first_signed && op != Op::equal
               ? recipe.apply(Op::either, is_negative, by_bits)
               : recipe.apply(Op::both, recipe.apply(Op::invert, is_negative), by_bits);
  }
  Id both[] = {a, b};
  unify(both, operation);
  return recipe.apply(op, both[0], both[1]);
}

Id Numbers::select(Id condition, Id if_true, Id if_false) {
  const Id chosen = recipe.select(condition, if_true, if_false);
  if (lane(chosen) == Lane::i64 && cannot_be_negative(if_true) && cannot_be_negative(if_false)) {
    naturals_.insert(chosen);
  }
  return chosen;
}

Id Numbers::narrowed(Id value, Stored stored, bool saturates) {
  if (stored != Stored::f32 || lane(value) != Lane::f64) return cast(lane_of(stored), value);
  const auto narrow = [&](Id wide) {
    return saturates ? narrow_saturating(recipe, wide) : recipe.convert(Lane::f32, wide);
  };
  const auto range = ranges_.find(value);
  if (range == ranges_.end()) return narrow(value);
  const auto [start, end] = range->second;
  return short_of(narrow(value), narrow(start), narrow(end));
}

Id Numbers::reloaded(Id held, Stored stored) {
  if (stored != Stored::i32 && stored != Stored::u32) return loaded(held);
  const bool is_signed = stored == Stored::i32;
  const Id low = recipe.constant(std::int64_t{is_signed ? INT32_MIN : 0});
  const Id high = recipe.constant(is_signed ? std::int64_t{INT32_MAX} : std::int64_t{UINT32_MAX});
  const Id kept = recipe.apply(Op::min, recipe.apply(Op::max, held, low), high);
  if (!is_signed) naturals_.insert(kept);
  return kept;
}

Id Numbers::short_of(Id value, Id start, Id end) {
  const Id has_reached =
      recipe.select(recipe.apply(Op::less, start, end), recipe.apply(Op::less_equal, end, value),
                    recipe.apply(Op::less_equal, value, end));
  const Id result = recipe.select(has_reached, start, value);
  ranges_[result] = {start, end};
  return result;
}

}  // namespace magnetar::batch::language
