#pragma once

#include <map>
#include <string>

#include "differential/crowd_plan.hpp"

namespace magnetar::testing::differential {

// Makes formulas for one graph of a crowd's program.
class CrowdValues {
 public:
  CrowdValues(CrowdPlan& plan, Graph& graph, bool has_variables)
      : plan_(plan), dice_(plan.dice), graph_(graph), has_variables_(has_variables) {}

  std::string value(char type, int depth = 3);
  // Each `$` and a letter becomes a value of that type.
  std::string expand(std::string_view pattern, int depth = 2);
  // A condition that holds for a few instances in each tick.
  std::string seldom();
  // Such as "Transform.position", or empty if the program uses none of this type.
  std::string own_field(char type);
  // Gives the node's id.
  std::string call(const CrowdPlan::Function& function, int depth);

  // Parameters, locals, and the outputs of execution nodes.
  std::map<char, Strings> known;

 private:
  std::string leaf(char type);
  std::string constant(char type);
  std::string others_field(char type);
  std::string from_special_node(char type, int depth);

  CrowdPlan& plan_;
  Dice& dice_;
  Graph& graph_;
  bool has_variables_;
};

}  // namespace magnetar::testing::differential
