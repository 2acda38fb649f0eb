#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "blueprint/compiler/class_source.hpp"
#include "blueprint/graph/blueprint.hpp"
#include "blueprint/ir/ir.hpp"
#include "core/diagnostics.hpp"
#include "reflect/catalogue.hpp"
#include "reflect/value_json.hpp"

// From graph to IR, in two steps, so that classes can use one another: each is first declared, and
// its graphs are compiled once the classes that they name can be declared too.
namespace magnetar::compiler {

struct Body;

struct Options {
  bool optimise = true;
  bool times_nodes = false;  // for a profile
  bool has_probes = false;   // for the debugger, and only without `optimise`
};

// What a class is compiled against. The functions are a project's, and may be missing without one.
struct Environment {
  Catalogue& catalogue;
  LiteralScope literals;
  Diagnostics& diagnostics;
  Options options;
  // Whether a prefab has the class as its "graph", and each that does has a child at the path.
  std::function<Outcome<void>(const TypeInfo& graph, std::string_view path)> check_child;
  // Declares a class that has been named, now. Gives false if that is under way already.
  std::function<bool(const TypeInfo& type)> declare;
  // A table's rows, as a map from their names. Null if it has errors, which have been reported.
  std::function<Outcome<const Value*>(std::string_view name)> table;

  std::unordered_map<const TypeInfo*, ClassSource> sources;  // of the classes that are declared
  // Is shown each graph once its pins have their types, whether or not it has errors.
  std::function<void(const Body& body)> observe;
};

// Adds the nodes that the compiler itself implements.
void declare_core_nodes(Catalogue& catalogue);

// The types that T may be on the node, or none if it may be any.
std::vector<const TypeInfo*> types_allowed(const NodeInfo& info, const Types& types);

// A variable, field, local or parameter with its type and default. The type is null after an error.
ParameterInfo declare_variable(const graph::Variable& variable, std::string_view what,
                               Location where, Environment& environment);

// Fills in the members of a class, library or interface. The blueprint must outlive its compiling.
void declare_class(const graph::Blueprint& blueprint, TypeInfo& type, Environment& environment);

// Works out which functions of the class may wait, and of all the classes that it calls.
void settle_traits(const TypeInfo& type, Environment& environment);

// Reports every error in the class's graphs, and gives IR unless there is one, here or in what
// it uses. What it inherits is compiled anew for it, so that calls to itself are all direct.
std::optional<ir::Class> compile_class(const TypeInfo& type, Environment& environment);

}  // namespace magnetar::compiler
