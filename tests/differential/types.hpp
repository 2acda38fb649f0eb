#pragma once

#include <string_view>
#include <vector>

namespace magnetar::testing::differential {

// A type that random programs use, known by a letter. In a pattern:
//   $i       asks for a value of that type, and &i for a place
//   #        asks for an index, which is seldom out of range
//   {a:b}    is a node of that type
//   +        at the start marks what needs the nodes of tests/support
struct RandomType {
  using Texts = std::vector<std::string_view>;

  char letter;
  std::string_view name;  // empty if each program defines its own
  Texts defaults;         // JSON
  Texts literals;         // as formulas spell them
  Texts patterns;
  Texts places;
};

const RandomType& type_of(char letter);

}  // namespace magnetar::testing::differential
