#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "authoring/language/scope.hpp"

namespace magnetar::authoring {

struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

// A place on the canvas. Only a comment has a size of its own.
struct Place {
  Point corner;
  std::optional<Point> size;

  bool operator==(const Place&) const = default;
};

// A pin by names, which outlive an edit. The main execution input has none.
struct PinName {
  std::string node;
  std::string pin;
  bool is_output = false;
  bool is_execution = false;

  auto operator<=>(const PinName&) const = default;
};

struct DrawnPin {
  std::string name;
  bool is_execution = false;
  TypeName pattern;                 // as it is declared
  TypeName type;                    // as far as it is known; generic while nothing settles it
  const PinEntry* entry = nullptr;  // null for an execution pin, and one that the node names itself
  const Json* value = nullptr;      // its literal
  bool is_wired = false;
  bool is_orphan = false;     // the node has no such pin, but a wire or literal names it
  bool is_removable = false;  // the node names it itself
  bool is_spare = false;      // it comes into being once it is used
};

struct DrawnNode {
  // Whether the user can add pins, and whether they are numbered or named.
  enum class Growth : std::uint8_t { none, numbered_exits, named_exits, named_inputs };

  [[nodiscard]] bool is_data() const {
    return entry != nullptr && entry->kind == NodeKind::data && !is_relay;
  }
  [[nodiscard]] bool is_comment() const { return type == "comment"; }
  [[nodiscard]] const std::vector<DrawnPin>& pins(bool outputs_side) const {
    return outputs_side ? outputs : inputs;
  }

  std::string id;
  std::string type;                  // by its present name
  const NodeEntry* entry = nullptr;  // null if the type is unknown
  const Json* source = nullptr;
  std::vector<DrawnPin> inputs;
  std::vector<DrawnPin> outputs;
  std::optional<Place> place;
  Growth growth = Growth::none;
  bool may_wait = false;
  bool is_relay = false;  // a reroute of execution
};

// From an output to an input, by their indices.
struct DrawnWire {
  std::uint32_t from = 0;
  std::uint32_t output = 0;
  std::uint32_t to = 0;
  std::uint32_t input = 0;
  bool is_execution = false;
  std::string key;  // under which the file has it, in the "next" of `from` or the "wires" of `to`
};

// One graph as it is drawn: each node with its pins, and every wire that has two nodes. It shows
// whatever the file holds, right or wrong.
class Diagram {
 public:
  explicit Diagram(std::shared_ptr<const Scope> scope, std::span<const live::NodeFacts> facts = {});

  [[nodiscard]] const Scope& scope() const { return *scope_; }
  [[nodiscard]] const std::shared_ptr<const Scope>& shared_scope() const { return scope_; }
  [[nodiscard]] const std::vector<DrawnNode>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<DrawnWire>& wires() const { return wires_; }
  // The indices of the wires that start or end at a node.
  [[nodiscard]] const std::vector<std::uint32_t>& wires_at(std::uint32_t node) const {
    return wires_at_[node];
  }

  [[nodiscard]] std::optional<std::uint32_t> index_of(std::string_view id) const;
  // Each is null if there is none.
  [[nodiscard]] const DrawnNode* node(std::string_view id) const;
  [[nodiscard]] const DrawnPin* pin(const PinName& name) const;
  [[nodiscard]] std::vector<const DrawnWire*> wires_of(const PinName& name) const;
  [[nodiscard]] PinName start_of(const DrawnWire& wire) const;
  [[nodiscard]] PinName end_of(const DrawnWire& wire) const;
  // The type that the wire carries.
  [[nodiscard]] const TypeName& type_of(const DrawnWire& wire) const {
    return nodes_[wire.from].outputs[wire.output].type;
  }

 private:
  void connect(std::uint32_t index, bool is_execution);
  void settle_types(std::uint32_t index, const live::NodeFacts* facts);

  std::shared_ptr<const Scope> scope_;
  std::vector<DrawnNode> nodes_;
  std::vector<DrawnWire> wires_;
  std::vector<std::vector<std::uint32_t>> wires_at_;
  NameMap<std::uint32_t> indices_;
};

}  // namespace magnetar::authoring
