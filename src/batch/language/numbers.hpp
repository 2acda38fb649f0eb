#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "batch/language/script.hpp"

namespace magnetar::batch::language {

// The rules by which single values meet and convert. Each refuses what the language does not allow.
// All floats are of one lane, `real`, from when they are loaded until they are stored.
class Numbers {
 public:
  Numbers(Recipe& written, Precision precision)
      : recipe(written), real(precision == Precision::f32 ? Lane::f32 : Lane::f64) {}

  [[nodiscard]] Lane lane(Id value) const { return recipe[value].lane; }
  // Such as "a float" or "a vector of 3 ints".
  [[nodiscard]] std::string describe(const Lanes& value) const;

  Id constant(double value) { return convert(real, recipe.constant(value)); }
  Id convert(Lane to, Id value) { return lane(value) == to ? value : recipe.convert(to, value); }
  // Any number or bool. An integer that does not fit saturates.
  Id cast(Lane to, Id value);
  // Gives the numbers one lane: `real` if any is a float.
  void unify(std::span<Id> values, std::string_view operation);
  // `op` is a comparison. Integers compare exactly, whatever their signs.
  Id compare(Op op, Id a, Id b, std::string_view operation);
  Id select(Id condition, Id if_true, Id if_false);

  // A field's value as it computes, and a value as that field holds it.
  Id loaded(Id held) { return is_float(lane(held)) ? convert(real, held) : held; }
  Id narrowed(Id value, Stored stored, bool saturates);
  // What loading would give after storing this.
  Id reloaded(Id held, Stored stored);

  // A value from `start` towards `end` that never is `end`, even once it is narrowed.
  Id short_of(Id value, Id start, Id end);

  Recipe& recipe;
  const Lane real;

 private:
  [[nodiscard]] bool cannot_be_negative(Id value) const;

  std::set<Id> naturals_;                   // beside constants and u32 fields
  std::map<Id, std::pair<Id, Id>> ranges_;  // of what `short_of` gave
};

}  // namespace magnetar::batch::language
