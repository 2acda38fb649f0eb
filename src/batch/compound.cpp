#include "batch/compound.hpp"

#include <limits>

namespace magnetar::batch {
namespace {

Id less(Recipe& recipe, Id a, Id b) { return recipe.apply(Op::less, a, b); }
Id equal(Recipe& recipe, Id a, Id b) { return recipe.apply(Op::equal, a, b); }

}  // namespace

Id clamp(Recipe& recipe, Id value, Id low, Id high) {
  const Id lower = recipe.apply(Op::min, low, high);
  const Id higher = recipe.apply(Op::max, high, low);
  return recipe.apply(Op::min, recipe.apply(Op::max, value, lower), higher);
}

Id sign(Recipe& recipe, Id value) {
  const Id zero = recipe.constant_like(value, 0);
  const Id minus_one = recipe.constant_like(value, -1);
  const Id one = recipe.constant_like(value, 1);
  const Id otherwise = recipe.select(less(recipe, value, zero), minus_one, value);
  return recipe.select(less(recipe, zero, value), one, otherwise);
}

Id is_finite(Recipe& recipe, Id value) {
  const Id infinity = recipe.constant_like(value, std::numeric_limits<double>::infinity());
  return less(recipe, recipe.apply(Op::abs, value), infinity);
}

Id lerp(Recipe& recipe, Id from, Id to, Id alpha) {
  const Id one = recipe.constant_like(from, 1);
  const Id span = recipe.apply(Op::subtract, to, from);
  const Id near = recipe.apply(Op::add, from, recipe.apply(Op::multiply, span, alpha));
  const Id left = recipe.apply(Op::multiply, from, recipe.apply(Op::subtract, one, alpha));
  const Id far = recipe.apply(Op::add, left, recipe.apply(Op::multiply, to, alpha));
  const Id between = recipe.select(is_finite(recipe, span), near, far);
  const Id moved = recipe.select(equal(recipe, alpha, one), to, between);
  const Id is_at_start = equal(recipe, alpha, recipe.constant_like(from, 0));
  return recipe.select(recipe.apply(Op::either, is_at_start, equal(recipe, from, to)), from, moved);
}

// The number just below a half, since adding a half to that number itself would round up to 1.
Id round(Recipe& recipe, Id value) {
  const Id nearly_half =
      recipe.constant_like(value, recipe[value].lane == Lane::f32 ? 0.5 - 0x1p-25 : 0.5 - 0x1p-54);
  const Id push = recipe.apply(Op::copy_sign, nearly_half, value);
  return recipe.apply(Op::truncate, recipe.apply(Op::add, value, push));
}

Id fraction(Recipe& recipe, Id value) {
  const Id nearly_one =
      recipe.constant_like(value, recipe[value].lane == Lane::f32 ? 1 - 0x1p-24 : 1 - 0x1p-53);
  const Id rest = recipe.apply(Op::subtract, value, recipe.apply(Op::floor, value));
  return recipe.apply(Op::min, rest, nearly_one);
}

Id narrow_saturating(Recipe& recipe, Id value) {
  if (recipe[value].op == Op::convert && recipe[recipe[value].a].lane == Lane::f32)
    return recipe[value].a;
  constexpr double largest = std::numeric_limits<float>::max();
  const Id limited = clamp(recipe, value, recipe.constant(-largest), recipe.constant(largest));
  return recipe.convert(Lane::f32, recipe.select(is_finite(recipe, value), limited, value));
}

// The key is mixed by itself first, or neighbouring keys would only swap neighbours' numbers.
Id random_fraction(Recipe& recipe, Id key) {
  const Id spread = recipe.apply(Op::mix, key, recipe.constant(std::uint64_t{0}));
  return recipe.apply(Op::unit, recipe.apply(Op::mix, recipe.entity(), spread));
}

}  // namespace magnetar::batch
