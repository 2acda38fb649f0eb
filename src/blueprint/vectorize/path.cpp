#include "blueprint/vectorize/path.hpp"

namespace magnetar::vectorize {
namespace {

using batch::Op;
using batch::Recipe;

// True for the instances of `own` and false for those of `other`. If they parted at a branch, that
// is its condition. Otherwise the mask that was made first is likely to be the simpler.
Id distinction(Id own, Id other, Recipe& recipe) {
  const Recipe::Value a = recipe[own];
  const Recipe::Value b = recipe[other];
  if (a.op == Op::both && b.op == Op::both && a.a == b.a) return a.b;
  return own < other ? own : recipe.apply(Op::invert, other);
}

// `untouched(key)` is what a path holds that has not written it.
template <class Key, class Untouched>
void join_cells(std::map<Key, Id>& own, const std::map<Key, Id>& other, Id is_own, Recipe& recipe,
                Untouched untouched) {
  for (const auto& [key, value] : other) {
    if (!own.contains(key)) own[key] = untouched(key, value);
  }
  for (auto& [key, value] : own) {
    const auto found = other.find(key);
    value =
        recipe.select(is_own, value, found != other.end() ? found->second : untouched(key, value));
  }
}

}  // namespace

void Path::join(const Path& other, Recipe& recipe) {
  const Id is_own = distinction(mask, other.mask, recipe);
  // A register is written before it is read, so where it has not been, anything will do.
  join_cells(registers, other.registers, is_own, recipe,
             [](const auto&, Id written) { return written; });
  join_cells(fields, other.fields, is_own, recipe,
             [&](batch::Field field, Id) { return recipe.load(field); });
  join_cells(marks, other.marks, is_own, recipe,
             [&](std::uint32_t, Id) { return recipe.constant(false); });
  for (const auto& [reg, place] : other.places) {
    if (places[reg] != place) places[reg] = {};
  }
  for (auto& [reg, place] : places) {
    if (!other.places.contains(reg)) place = {};
  }
  mask = recipe.apply(Op::either, mask, other.mask);
}

}  // namespace magnetar::vectorize
