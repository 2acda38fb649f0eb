#pragma once

#include <set>
#include <string>
#include <string_view>

#include "differential/dice.hpp"

namespace magnetar::testing::differential {

// Makes names, many of them awkward for JSON, formulas, format strings or C++. None comes twice.
class Names {
 public:
  explicit Names(Dice& dice) : dice_(dice), is_awkward_(!dice.one_in(3)) {}

  // For a member, pin or node. `stem` is used if it is to be a tame one.
  std::string member(std::string_view stem);
  // For a file, and so for a type. It starts with `stem`.
  std::string asset(const std::string& stem);

  static bool fits_in_formula(std::string_view name);

 private:
  Dice& dice_;
  bool is_awkward_;
  std::set<std::string> taken_;
};

}  // namespace magnetar::testing::differential
