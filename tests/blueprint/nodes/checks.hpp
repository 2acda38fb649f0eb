#pragma once

#include <initializer_list>
#include <string_view>

#include "support/on_every_backend.hpp"

namespace magnetar::testing {

// Some formulas, apart by " | ", and what they print, likewise. An execution node may run first,
// written as a line of a sketch; the formulas know it as `$it`.
//
// After a leading '~', numbers need only agree to five places. After a '!' comes the whole message
// of the run-time error that is expected.
struct Check {
  Check(const char* shown, const char* text) : formulas(shown), expected(text) {}
  Check(const char* line, const char* shown, const char* text)
      : node(line), formulas(shown), expected(text) {}

  std::string_view node;
  std::string_view formulas;
  std::string_view expected;
};

using Checks = std::initializer_list<Check>;

// Runs the checks in order, in one game. `variables` are lines of a sketch. `nan`, `inf`, `most`,
// `least`, `none` (an empty array of floats), `zero`, `x`, `y` and `z` (vec3s) are always there.
void expect_checks(Stage& stage, Checks checks, std::string_view variables = {});

}  // namespace magnetar::testing
