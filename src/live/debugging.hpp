#pragma once

// The debugger's part of the protocol. Values are JSON, spelt as in a saved game.

#include <cstdint>
#include <string>
#include <vector>

#include "magnetar/entity.hpp"

namespace magnetar::live {

// A node within a macro is named by the path to it, such as "retry.wait", in the graph that uses
// the macro. A breakpoint may instead name the macro as its graph, for all of its uses.
struct NodeName {
  std::string file;
  std::string graph;  // a function or macro, or `event_graph`
  std::string node;

  auto operator<=>(const NodeName&) const = default;
};

struct Breakpoint {
  NodeName at;
  std::string condition;         // a formula over the node's inputs, locals and variables
  Entity entity = Entity::none;  // or for every instance
};

// All that the debugger is asked to do. It replaces what was asked before.
struct Debug {
  std::vector<Breakpoint> breakpoints;
  bool breaks_on_error = false;
  // The files whose execution is recorded even without a breakpoint, and for which instance.
  std::vector<std::string> traced_files;
  Entity traced_entity = Entity::none;
};

enum class Stride : std::uint8_t { run, into, over, out };

// Leaves a stop.
struct Resume {
  Stride stride = Stride::run;
};

// Changes a local or parameter in one frame of a stop. A variable is a property.
struct SetLocal {
  std::uint32_t frame = 0;
  std::string name;
  std::string value;
};

struct AskWaiting {};
struct AskTrail {};

struct NamedValue {
  std::string name;
  std::string type;
  std::string value;  // empty if it is too large to show

  bool operator==(const NamedValue&) const = default;
};

struct StackFrame {
  enum class Kind : std::uint8_t { event, function, macro };

  Kind kind = Kind::event;
  std::string name;  // of the event, function or macro
  NodeName at;
  std::string component;  // the class or library that it runs in
  Entity entity = Entity::none;
  bool has_waited = false;       // in this call, so it holds only the values that it still needs
  std::vector<NamedValue> pins;  // as "node.pin"
  std::vector<NamedValue> locals;
  std::vector<NamedValue> variables;
  std::string macro_file;  // that holds the macro, if it is one
};

// The game stands still within a tick, before the node has had any effect.
struct Stopped {
  enum class Reason : std::uint8_t { breakpoint, step, error };

  Reason reason = Reason::breakpoint;
  std::string message;  // of an error, also of one in a breakpoint's condition
  std::int64_t tick = 0;
  std::vector<StackFrame> stack;  // from the inside out, and on into whatever started the event
};

// Answers `Debug`, and follows each reload.
struct Debugging {
  std::vector<std::string> problems;  // for each breakpoint: why it cannot be hit, if so
};

struct Suspended {
  std::string wait;      // "delay", "condition", "event", "node" or "timer"
  std::int64_t due = 0;  // the tick, or 0 if it waits for something else alone
  std::vector<StackFrame> stack;
};

struct Waiting {
  std::uint64_t count = 0;
  std::vector<Suspended> oldest;
};

// A node that has run, or an execution wire that was taken.
struct Passage {
  NodeName at;
  std::string exit;  // empty for the node itself
  std::uint64_t count = 0;
  std::int64_t last_tick = 0;
};

struct Trail {
  std::vector<Passage> passages;  // the most recent last
};

}  // namespace magnetar::live
