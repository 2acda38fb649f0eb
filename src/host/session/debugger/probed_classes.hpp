#pragma once

#include <deque>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "blueprint/compiler/class_source.hpp"
#include "host/session/debugger/debugger.hpp"

namespace magnetar::host {

class Condition;

// A probe, and what the debugger keeps for it.
struct Spot {
  // Where a name in a condition has its value.
  struct Source {
    enum class Kind : std::uint8_t { pin, local, variable } kind;
    std::size_t index;
  };
  // A breakpoint that lies here.
  struct Trap {
    Entity entity = Entity::none;
    Condition* condition = nullptr;
    std::vector<Source> sources;  // of its parameters
  };

  [[nodiscard]] const std::vector<Request::Item>& values() const { return probe->request.operands; }
  // Without the flag that a node's probe ends in.
  [[nodiscard]] std::size_t value_count() const { return probe->is_fleeting.size(); }

  const ir::Probe* probe;
  live::NodeName at;
  std::vector<Trap> traps;
  std::uint64_t count = 0;
  std::int64_t last_tick = 0;
  std::uint64_t last_turn = 0;  // among all passages
};

struct ProbedClass {
  vm::Bytecode bytecode;
  std::vector<Spot> spots;           // as the probes
  std::vector<const Spot*> entries;  // by function
};

// How many uses of macros a node or local lies within.
std::size_t macro_depth_of(std::string_view id);

// The classes that have been compiled for the debugger, and which of them run that code.
class ProbedClasses {
 public:
  using Set = std::set<const TypeInfo*>;

  explicit ProbedClasses(const Debugger::Subject& subject) : subject_(subject) {}

  [[nodiscard]] Set all() const;
  // The classes that have the graphs or macros of a file.
  [[nodiscard]] Set holding(std::string_view file) const;
  // Has these run with probes, and all that call them, since a caller may have its own copy of a
  // function. Gives whether there are any.
  bool activate(Set classes);

  ProbedClass& of(const TypeInfo& type);
  std::deque<ProbedClass>& compiled() { return classes_; }
  [[nodiscard]] const compiler::Graph& graph_of(const FunctionInfo& function) const;

 private:
  void add_callers(Set& classes) const;
  void link(const Set& classes);

  Debugger::Subject subject_;
  std::deque<ProbedClass> classes_;
  std::unordered_map<const TypeInfo*, ProbedClass*> by_type_;
  Tiers::Codes linked_;
};

}  // namespace magnetar::host
