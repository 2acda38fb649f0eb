#pragma once

// One graph on its way through the compiler: `bind` resolves its names, `check_types` types its
// pins, `trace_flow` follows each entry, and `lower` turns each into an IR function.

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "blueprint/compiler/compiler.hpp"
#include "blueprint/compiler/core_nodes.hpp"
#include "blueprint/compiler/operation_count.hpp"

namespace magnetar::compiler {

using NodeId = std::uint32_t;
inline constexpr NodeId no_node = UINT32_MAX;

// What a node's "type" resolves to.
struct NodeType {
  Form form = Form::unknown;
  ir::Op op = ir::Op::copy;
  const NodeInfo* info = nullptr;
  const TypeInfo* component = nullptr;  // where it has a `target`
  std::uint32_t index = 0;              // of its local, field, function or vector component
  // What a node is about without looking it up as a `component`: a class, library or struct.
  const TypeInfo* subject = nullptr;
  Service service = Service::start_event;
  const NodeInfo* event = nullptr;  // from C++, that it waits for
  const Value* table = nullptr;
  std::uint32_t handler = 0;  // the function that it binds
  bool calls_parent = false;
};

enum class Conversion : std::uint8_t { none, widen, splat, node };

struct Pin {
  NodeId from = no_node;  // where its wire starts
  std::uint32_t from_slot = 0;
  const json::Value* literal = nullptr;
  bool is_broken = false;  // its wire has been reported

  const TypeInfo* type = nullptr;  // stays null where an error hides it
  Conversion conversion = Conversion::none;
  const NodeInfo* converter = nullptr;
  Value constant;  // for an input with no wire

  [[nodiscard]] bool is_wired() const { return from != no_node; }
};

struct Exit {
  NodeId to = no_node;
  bool is_side_entry = false;  // into `break`, `reset` or their like
  std::string_view name;
  std::string_view entry;
};

struct Node : NodeType {
  // A formula's terms are nodes too. They share its source, and have a column in its text.
  const graph::Node* source = nullptr;
  std::uint32_t column = 0;
  std::vector<Pin> pins;  // one for each of `info->slots`
  std::vector<Exit> exits;
  std::vector<Value> cases;  // of a switch: each exit's value, or the two ends of its range

  [[nodiscard]] bool is_data() const { return info != nullptr && info->kind == NodeKind::data; }
  [[nodiscard]] bool is_loop() const {
    return info != nullptr && !info->entries.empty() && info->entries[0] == "break";
  }
  // Whether a place that is wired into its first input is still one at its output.
  [[nodiscard]] bool passes_on() const {
    return form == Form::formula || form == Form::pass || form == Form::break_struct;
  }
  // Whether a number may stand for a vector of that number.
  [[nodiscard]] bool splats() const { return form == Form::arithmetic || !info->among.empty(); }
  [[nodiscard]] bool starts_activation(std::size_t exit) const {
    return exit == 0 && (form == Form::fork || form == Form::timer);
  }
  // Whether control comes back to this node when the chain from that exit ends.
  [[nodiscard]] bool resumes_after(std::size_t exit) const {
    return (is_loop() || form == Form::sequence) && exit + 1 < exits.size();
  }
};

struct Local : ParameterInfo {
  bool is_changed = false;
};

struct Body {
  Environment& environment;
  OperationCount& operations;  // of the whole class
  const ClassSource& source;
  const TypeInfo& owner;                   // the class that it is compiled for
  const TypeInfo& author;                  // that class or an ancestor: the one whose names it uses
  std::string name;                        // the function's, or `event_graph`
  const FunctionInfo* function = nullptr;  // null in the event graph

  std::vector<Local> locals;  // the parameters come first
  std::vector<Node> nodes;
  std::vector<NodeId> starts;           // a start's `index` is that of its function
  std::vector<const TypeInfo*> viewed;  // the components that batch nodes name
  bool is_sound = true;                 // false after any error, also in what it uses
  // An execution wire was reported and dropped, so what seems out of reach may not be meant to be.
  bool has_stray_wires = false;

  // Homes for what the nodes point to.
  std::deque<NodeInfo> infos;
  std::deque<json::Value> literals;

  void report(const Node& node, std::string_view pin, const Problem& found,
              Severity severity = Severity::error);
  [[nodiscard]] Types& types() const { return environment.catalogue.types; }
};

void bind(Body& body, std::span<const graph::Node> nodes);
void check_types(Body& body);
// Reads the cases of switches, and checks the names of table rows.
void check_cases(Body& body);
// Reports each node that changes anything but the function's own locals.
void check_purity(Body& body);

}  // namespace magnetar::compiler
