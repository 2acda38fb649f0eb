#pragma once

#include <string>
#include <vector>

#include "differential/crowd_values.hpp"

namespace magnetar::testing::differential {

// Writes the execution nodes of one event or function of a crowd's program.
class CrowdBody {
 public:
  using Exits = std::vector<Graph::Exit>;
  // What it may change beside its locals, of which it has `lf`, `li`, `lb` and `lv` if any.
  struct Licence {
    bool has_variables = true;
    bool has_locals = false;
    bool is_pure = false;
    char result = 0;  // if it is a function
  };

  CrowdBody(CrowdPlan& plan, Graph& graph, Licence licence);

  // Adds so many statements after the exit, and in a function a `return`.
  void write(const Graph::Exit& start, std::size_t statements);

  CrowdValues values;

 private:
  // Leads all the exits into a node, and gives that node's `then`.
  Exits then(const Exits& from, const std::string& id);
  Exits block(Exits from, std::size_t statements, int depth);
  // A block after each of the node's exits. Most of them join again.
  Exits arms(const Exits& from, const std::string& id, const Strings& exits, int depth);
  Exits statement(const Exits& from, int depth);
  Exits assignment(const Exits& from);
  Exits choice(const Exits& from, int depth);
  Exits with_memory(const Exits& from, int depth);
  Exits loop(const Exits& from, int depth);
  Exits call(const Exits& from);
  Exits seldom(const Exits& from, int depth);
  Exits own_effect(const Exits& from);
  Exits effect_on_others(const Exits& from);
  Exits spawn(const Exits& from, bool befriends);
  void end(const Exits& from);

  CrowdPlan& plan_;
  Dice& dice_;
  Graph& graph_;
  Licence licence_;
  Strings loops_;
};

}  // namespace magnetar::testing::differential
