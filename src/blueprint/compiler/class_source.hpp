#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "blueprint/graph/blueprint.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::compiler {

// The event graph or a function's, with its macros expanded.
struct Graph {
  std::string name;
  const graph::Function* function = nullptr;  // null for the event graph
  std::uint32_t place = 0;                    // of the function, among its class's
  std::span<const graph::Node> nodes;
  std::vector<ParameterInfo> locals;  // its own, and then those of its macros

  // What its macros have made.
  std::vector<graph::Node> expanded;
  std::vector<graph::Variable> macro_locals;
  std::vector<graph::Variable> macro_variables;
  std::deque<graph::MacroUse> uses;
  std::deque<json::Value> values;
};

// What the compiler keeps of a declared class, for itself and for those that inherit from it.
struct ClassSource {
  const graph::Blueprint* blueprint = nullptr;
  std::deque<Graph> graphs;
  NameMap<std::uint32_t> states;  // its own hidden fields, by `state_key`
  bool has_traits = false;
};

// Names what a node such as do_once remembers, or a macro's variable. No variable's name has a dot.
inline std::string state_key(std::string_view graph, std::string_view node) {
  return std::string(graph == event_graph ? "" : graph).append(".").append(node);
}

// Where the class has the version of a function that `author` wrote, whose index there is `place`.
std::uint32_t index_of_version(const TypeInfo& type, const TypeInfo& author, std::uint32_t place);

// A function, event or dispatcher by its name, or else an event of the engine.
const FunctionInfo* find_any_function(const TypeInfo& type, std::string_view name);

// A node type's parts: "call:Door.open" has the verb "call", the owner "Door" and the name "open".
struct Spelling {
  explicit Spelling(std::string_view type);
  std::string_view verb;
  std::string_view rest;  // all that follows the verb
  std::string_view owner;
  std::string_view name;
};

}  // namespace magnetar::compiler
