#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "blueprint/graph/blueprint.hpp"
#include "blueprint/ir/ir.hpp"
#include "core/diagnostics.hpp"
#include "reflect/catalogue.hpp"
#include "reflect/value_json.hpp"

// From graph to IR, in two steps, so that classes can use one another: each is first declared, and
// its graphs are compiled once the classes that they name can be declared too.
namespace magnetar::compiler {

struct Options {
  bool optimise = true;
  bool trace_events = false;
};

// What a class is compiled against.
struct Environment {
  Catalogue& catalogue;
  LiteralScope literals;
  Diagnostics& diagnostics;
  Options options;
  // Whether a prefab has the class as its "graph", and each that does has a child at the path.
  std::function<Outcome<void>(const TypeInfo& graph, std::string_view path)> check_child;
};

// Adds the nodes that the compiler itself implements.
void declare_core_nodes(Catalogue& catalogue);

// Fills in the class's variables, node state, events and functions.
void declare_class(const graph::Blueprint& blueprint, TypeInfo& type, Environment& environment);

// Reports every error in the class's graphs, and gives IR unless there is one, here or in what
// it uses.
std::optional<ir::Class> compile_class(const graph::Blueprint& blueprint, const TypeInfo& type,
                                       Environment& environment);

}  // namespace magnetar::compiler
