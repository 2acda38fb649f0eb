#pragma once

#include "batch/recipe.hpp"

// Operations that are made of a recipe's own. In f64 each gives the bits of the node of its name.
// Operands are of one number lane, unless a comment says otherwise.
namespace magnetar::batch {

Id clamp(Recipe& recipe, Id value, Id low, Id high);
Id sign(Recipe& recipe, Id value);

// Of floats.
Id lerp(Recipe& recipe, Id from, Id to, Id alpha);
Id round(Recipe& recipe, Id value);  // a half goes away from zero
Id fraction(Recipe& recipe, Id value);
Id is_finite(Recipe& recipe, Id value);
// An f64 as the f32 that a C++ `float` field takes, where a finite number stays finite.
Id narrow_saturating(Recipe& recipe, Id value);

// An f64 from 0 up to 1 that depends on the entity and on `key`, a u64, alone.
Id random_fraction(Recipe& recipe, Id key);

}  // namespace magnetar::batch
