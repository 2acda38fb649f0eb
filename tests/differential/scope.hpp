#pragma once

#include "differential/design.hpp"

namespace magnetar::testing::differential {

// What one routine can name. It spells the nodes that reach it, and declares more on demand.
class Scope {
 public:
  // A node's type, and the inputs that say whose member it means.
  struct Reference {
    std::string type;
    Graph::Inputs inputs;
    std::string bare_name;  // if a formula can name it
  };

  Scope(Design& design, Routine& routine, Graph& graph)
      : design_(design), dice_(design.dice), routine_(routine), graph_(graph) {}

  // `verb` is "get" or "set". A pure function changes only locals.
  Reference variable(const std::string& verb, char type, bool is_changed);
  Reference base_variable(const std::string& verb, const std::string& name);
  std::string read(const Reference& getter);
  // An entity that mostly has the base class.
  std::string target();

  // One that can be used here; null if there is none, and no room for more. `result` is a type
  // that it must give, or 0.
  Routine* routine(Kind kind, char result = 0);
  Reference member(const std::string& verb, Routine& routine);
  // The name of a class or interface to test an entity for.
  std::string some_class();

  [[nodiscard]] bool is_pure() const { return routine_.is_pure(); }

  // Outputs, and formulas made earlier, that can be read here; by type.
  std::map<char, Strings> outputs;

 private:
  [[nodiscard]] bool inherits(Owner owner) const;
  [[nodiscard]] bool can_use(const Routine& other) const;
  Owner some_owner();
  Reference local(const std::string& verb, char type, bool is_changed);
  Reference reach(const std::string& verb, Owner owner, const std::string& name, bool& is_public);

  Design& design_;
  Dice& dice_;
  Routine& routine_;
  Graph& graph_;
};

}  // namespace magnetar::testing::differential
