#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "json/value.hpp"
#include "magnetar/detail/declarations.hpp"

// A blueprint file, checked for shape but not for meaning. Every `json::Value` pointer leads into
// the document, which keeps whatever this view does not know.
namespace magnetar::graph {

// The N of the newest "blueprint/N" that can be read.
inline constexpr int newest_format = 1;

// A node whose type starts with this defines the custom event that the rest names.
inline constexpr std::string_view custom_event_prefix = "event:";

// A data wire into the input `pin`, or an execution wire out of the output `pin`.
struct Wire {
  std::string pin;
  std::string other_node;
  std::string other_pin;  // empty where the file names the node alone
};

// One use of a macro, whose nodes have been copied into a graph.
struct MacroUse {
  std::string prefix;   // of its nodes' ids and its variables' names: the use's id and a dot
  std::string library;  // where the macro is from, unless it is the class's own
  TextPosition position;
  std::string macro;
  std::string file;  // that holds the macro
};

struct Node {
  std::string id;
  std::string type;  // empty if the node is too broken to have one, which has been reported
  std::vector<Wire> wires;
  std::vector<Wire> next;
  const json::Value* values = nullptr;  // an object of literals by pin, if any
  const json::Value* source = nullptr;  // the node's own object
  // Whether a malformed wire was reported, and left out of `wires` or `next`.
  bool lost_wires = false;
  bool lost_next = false;
  const MacroUse* use = nullptr;
};

// A variable, local, parameter or result.
struct Variable {
  std::string name;
  std::string type;  // empty if missing, which has been reported
  const json::Value* initial = nullptr;
  std::vector<std::string> was;
  std::string doc;
  TextPosition position;
  bool is_private = false;
  bool is_transient = false;
  detail::FieldHints hints;
};

// A function or macro, or the signature of a custom event or dispatcher.
struct Function {
  std::string name;
  std::vector<Variable> params;
  std::vector<Variable> returns;
  std::vector<Variable> locals;
  std::vector<Node> nodes;
  std::vector<std::string> was;
  std::string doc;
  TextPosition position;
  bool is_pure = false;
  bool is_private = false;
  // Of a macro. Each use has its own variables, in each instance.
  std::vector<std::string> entries;  // beside the main one
  std::vector<std::string> exits;
  std::vector<Variable> variables;
};

// A library has only functions and macros, and an interface only functions without nodes.
enum class Form : std::uint8_t { blueprint, library, interface };

struct Blueprint {
  Form form = Form::blueprint;
  std::string file;
  std::unique_ptr<const json::Value> document;
  std::vector<Variable> variables;
  std::vector<Node> nodes;
  std::vector<Function> functions;
  std::vector<Function> events;  // one for each `event:E` node, with its "params" and "was"
  std::vector<std::string> was;
  std::string doc;
  std::vector<Function> dispatchers;
  std::vector<Function> macros;
  const json::Value* parent = nullptr;  // a name
  std::vector<const json::Value*> interfaces;
  const json::Value* defaults = nullptr;  // an object of literals, for inherited variables
  std::optional<std::int64_t> tick_order;
  std::optional<bool> ticks_when_paused;
};

// Reports every problem of shape, and gives as much of the blueprint as could be read, so that the
// compiler can report the rest. Gives nothing if the text is not a blueprint in a known format.
std::optional<Blueprint> read_blueprint(std::string_view text, const std::string& file,
                                        Diagnostics& diagnostics, Form form = Form::blueprint);

}  // namespace magnetar::graph
