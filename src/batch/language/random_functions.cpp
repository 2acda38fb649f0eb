#include <fmt/format.h>

#include "batch/compound.hpp"
#include "batch/language/functions.hpp"
#include "batch/language/refusal.hpp"

namespace magnetar::batch::language {
namespace {

// Gives the key of each lane in turn. An argument after the limits names the draw.
auto keys_of(const Use& use, std::size_t limits) {
  const Id key = use.draws.key(use.arguments.size() > limits ? &use.arguments.back() : nullptr);
  return [&recipe = use.numbers.recipe, key, lane = std::uint64_t{0}]() mutable {
    return lane++ == 0 ? key : recipe.apply(Op::mix, key, recipe.constant(lane));
  };
}

Id fraction_for(Numbers& numbers, Id key) {
  return numbers.convert(numbers.real, random_fraction(numbers.recipe, key));
}

Lanes random_unit(const Use& use) {
  Numbers& numbers = use.numbers;
  const Id drawn = fraction_for(numbers, keys_of(use, 0)());
  const Id zero = numbers.constant(0);
  return {numbers.short_of(drawn, zero, numbers.constant(1))};
}

Lanes random_between(const Use& use) {
  Numbers& numbers = use.numbers;
  auto next_key = keys_of(use, 2);
  return use.each_lane(2, [&](std::span<Id> limits) {
    for (Id& limit : limits) {
      numbers.unify({&limit, 1}, use.name);
      limit = numbers.convert(numbers.real, limit);
    }
    const Id drawn = lerp(numbers.recipe, limits[0], limits[1], fraction_for(numbers, next_key()));
    return numbers.short_of(drawn, limits[0], limits[1]);
  });
}

Lanes random_integer(const Use& use) {
  Numbers& numbers = use.numbers;
  Recipe& recipe = numbers.recipe;
  auto next_key = keys_of(use, 2);
  return use.each_lane(2, [&](std::span<Id> limits) {
    numbers.unify(limits, use.name);
    const Lane lane = numbers.lane(limits[0]);
    if (is_float(lane)) refuse("random_int takes integers, not floats", "use random_range");
    const Id low = numbers.convert(Lane::u64, recipe.apply(Op::min, limits[0], limits[1]));
    const Id high = numbers.convert(Lane::u64, recipe.apply(Op::max, limits[0], limits[1]));
    const Id count =
        recipe.apply(Op::add, recipe.apply(Op::subtract, high, low), recipe.constant_like(low, 1));
    const Id key = next_key();
    const Id bits = recipe.apply(Op::mix, key, recipe.entity());
    // The count wraps to 0 if every integer is allowed.
    const Id takes_all = recipe.apply(Op::equal, count, recipe.constant_like(count, 0));
    const Id offset = recipe.select(takes_all, bits, recipe.apply(Op::modulo, bits, count));
    return numbers.convert(lane, recipe.apply(Op::add, low, offset));
  });
}

}  // namespace

Id Draws::key(const Lanes* number) {
  Recipe& recipe = numbers_.recipe;
  if (tick_ == Id::none) {
    tick_ = recipe.parameter(Lane::u64, "(tick)");
    first_ = recipe.parameter(Lane::u64, "(first draw)");
  }
  if (number == nullptr) {
    return recipe.apply(Op::mix, tick_, recipe.apply(Op::add, first_, recipe.constant(count++)));
  }
  const Lane lane = numbers_.lane(number->front());
  if (number->size() > 1 || is_float(lane) || lane == Lane::boolean) {
    refuse(fmt::format("a draw is named by an integer, not by {}", numbers_.describe(*number)),
           "for a number between two limits, write random_range(low, high)");
  }
  return recipe.apply(Op::mix, tick_, numbers_.convert(Lane::u64, number->front()));
}

std::vector<Function> random_functions() {
  return {{"random", 0, 1, random_unit},
          {"random_range", 2, 3, random_between},
          {"random_int", 2, 3, random_integer}};
}

}  // namespace magnetar::batch::language
