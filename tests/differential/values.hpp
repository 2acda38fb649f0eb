#pragma once

#include "differential/scope.hpp"

namespace magnetar::testing::differential {

// Makes well-typed formulas, and the data nodes that they need. types.hpp explains patterns.
class Values {
 public:
  Values(Design& design, Scope& scope, Graph& graph)
      : design_(design), dice_(design.dice), scope_(scope), graph_(graph) {}

  std::string input(std::string_view pattern) { return expand(pattern, some_depth()); }
  std::string value(char type) { return value(type, some_depth()); }
  // For a pin whose type is fixed, and so can take any literal.
  std::string value_or_literal(char type);
  // Some that have defaults are left out.
  Graph::Inputs arguments(const Slots& params, int depth = 1);
  // Offers a data node to later formulas.
  void share();
  // Whether the program has what the pattern or node type needs. Takes off the mark.
  bool accept(std::string_view& pattern) const;

 private:
  int some_depth() { return static_cast<int>(dice_.below(design_.recipe.scale == 1 ? 2 : 3)); }
  std::string value(char type, int depth);
  std::string leaf(char type);
  std::string place(char type, int depth);
  std::string expand(std::string_view pattern, int depth);

  // Each is empty if it has nothing of that type.
  std::string from_patterns(const std::vector<std::string_view>& patterns, int depth);
  std::string field(char type, bool is_place, int depth);
  std::string call(char type, int depth);
  std::string from_special_node(char type, int depth);
  std::string row(const std::string& output, int depth);

  Design& design_;
  Dice& dice_;
  Scope& scope_;
  Graph& graph_;
};

}  // namespace magnetar::testing::differential
